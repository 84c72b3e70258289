import { Problem } from './errors.ts';

export interface Choice<T> {
  readonly value: T;
  readonly label: string;
  readonly hint?: string;
}

export interface TextQuestion {
  /** The answer that is taken if the user presses Enter without typing. */
  readonly fallback?: string;
  /** Returns a sentence to refuse an answer, which is then asked for again. */
  validate?(answer: string): string | undefined;
}

/** The user has cancelled a question. */
export class Stopped extends Problem {
  constructor() {
    super('Stopped.', 'Run the command again when you are ready.');
  }
}

/** The user has left a question with Escape, so the caller may offer other ways on before it stops. */
export class Escaped extends Stopped {}

/** A way to ask the user questions. A question that they cancel, with Ctrl+C or Escape, rejects with Stopped. */
export interface Prompts {
  /** Enter alone answers `suggested`, which is yes unless given. */
  confirm(question: string, suggested?: boolean): Promise<boolean>;
  /** Enter alone takes the first choice. So does `done`, for an answer that the program has found by itself. */
  select<T>(question: string, choices: readonly Choice<T>[], done?: AbortSignal): Promise<T>;
  multiselect<T>(question: string, choices: readonly Choice<T>[], ticked: readonly T[]): Promise<T[]>;
  text(question: string, options?: TextQuestion): Promise<string>;
  /** Says something, in one or more lines, that needs no answer. */
  note(text: string): Promise<void>;
  /** Shows a bar while `work` runs. `work` reports the share done, from 0 to 1. */
  progress<T>(label: string, work: (report: (share: number) => void) => Promise<T>): Promise<T>;
}
