// Lets the user go back, and resume another day, by record and replay. A step is an ordinary function that asks its
// questions in turn, and each answer is noted. To return to some point, the step is run again with the answers up to
// that point, which are given to it unseen.
import { type Choice, Escaped, type Prompts, type TextQuestion } from '../../core/prompts.ts';
import type { Answer } from '../../store/unfinished-calibration.ts';

const DETOUR: Choice<undefined> = { value: undefined, label: 'Go back, change a pin, skip or stop' };

interface InterviewHooks {
  /** Throws if the board has been lost, since what the user then sees says nothing about the rig. */
  checkBoard(): Promise<void>;
  onAnswer(): void;
}

/** The prompts of one step at a time. A question rejects with Escaped if the user wants to leave it unanswered. */
export class Interview implements Prompts {
  private answers: Answer[] = [];
  private place = 0;
  /** The questions now being asked lead to one answer, and are not noted themselves. */
  private isNested = false;

  constructor(
    private readonly user: Prompts,
    private readonly hooks: InterviewHooks,
  ) {}

  /** Starts a step. Its new answers are added to `answers`. */
  begin(answers: Answer[]): void {
    this.answers = answers;
    this.place = 0;
  }

  isReplaying(): boolean {
    return (this.answers.at(this.place)?.answer ?? null) !== null;
  }

  async confirm(question: string, suggested?: boolean): Promise<boolean> {
    const isValid = (answer: unknown): boolean => typeof answer === 'boolean';
    return this.noted(question, isValid, () => this.user.confirm(question, suggested));
  }

  async select<T>(question: string, choices: readonly Choice<T>[], done?: AbortSignal): Promise<T> {
    const chosen = (answer: unknown): Choice<T> | undefined => choices.find(({ label }) => label === answer);
    const label = await this.noted(question, chosen, async () => {
      const answer = await this.user.select(question, [...byLabel(choices), DETOUR], done);
      if (answer === undefined) throw new Escaped();
      // The board has to see a gesture, so one cannot be replayed.
      return done ? null : answer;
    });
    return (chosen(label) ?? choices[0]).value;
  }

  async multiselect<T>(question: string, choices: readonly Choice<T>[], ticked: readonly T[]): Promise<T[]> {
    const labelsTicked = choices.filter(({ value }) => ticked.includes(value)).map(({ label }) => label);
    const ask = (): Promise<string[]> => this.user.multiselect(question, byLabel(choices), labelsTicked);
    const labels = await this.noted(question, Array.isArray, ask);
    return choices.filter(({ label }) => labels.includes(label)).map(({ value }) => value);
  }

  text(question: string, options: TextQuestion = {}): Promise<string> {
    return this.textFrom(question, options, () => this.user.text(question, options));
  }

  /** Notes the text that `work` gives as one answer, however many questions and gestures it took. */
  textFrom(question: string, { validate }: TextQuestion, work: () => Promise<string>): Promise<string> {
    return this.noted(question, (answer) => typeof answer === 'string' && !validate?.(answer), work);
  }

  async note(text: string): Promise<void> {
    if (this.isReplaying()) return;
    await this.hooks.checkBoard();
    await this.user.note(text);
  }

  progress: Prompts['progress'] = (label, work) => this.user.progress(label, work);

  private async noted<T extends Answer['answer']>(
    question: string,
    isValid: (answer: unknown) => unknown,
    ask: () => Promise<T>,
  ): Promise<T> {
    const earlier = this.answers.at(this.place);
    if (earlier?.question === question && isValid(earlier.answer)) {
      this.place++;
      return earlier.answer as T;
    }
    this.answers.length = this.place;
    const wasNested = this.isNested;
    await this.hooks.checkBoard();
    this.isNested = true;
    const answer = await ask().finally(() => {
      this.isNested = wasNested;
    });
    await this.hooks.checkBoard();
    if (wasNested) return answer;
    this.place = this.answers.push({ question, answer });
    this.hooks.onAnswer();
    return answer;
  }
}

function byLabel(choices: readonly Choice<unknown>[]): Choice<string>[] {
  return choices.map((choice) => ({ ...choice, value: choice.label }));
}
