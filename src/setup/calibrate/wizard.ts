// Runs the steps of a calibration in turn, and takes the detours that the user asks for.
import type { FoundBoard } from '../../attach/attached-board.ts';
import { BoardError, Problem } from '../../core/errors.ts';
import { type Choice, Escaped, type Prompts, Stopped } from '../../core/prompts.ts';
import { Contradiction } from '../../parts/inspection.ts';
import { RigError } from '../../rig/rig-error.ts';
import type { ChosenRig } from '../../store/saved-rig.ts';
import type { Draft, DraftPart, Step } from '../../store/unfinished-calibration.ts';
import type { InspectionUi } from '../inspection.ts';
import { chooseParts } from './choose-parts.ts';
import { partInHand, withPart } from './draft.ts';
import { Interview } from './interview.ts';
import { type StepTools, stepFor } from './part-steps.ts';
import { hasOwnPins } from './type-pins.ts';
import { BoardLost, Workbench } from './workbench.ts';

interface WizardOptions extends Pick<InspectionUi, 'printLeds'> {
  readonly found: FoundBoard;
  readonly user: Prompts;
  readonly base: ChosenRig;
  /** Called after each answer and each step. */
  onProgress(steps: readonly Step[]): void;
}

export class Wizard {
  private readonly workbench: Workbench;
  private readonly tools: StepTools;

  /** `steps` are those taken so far. The last is the one in hand. */
  constructor(
    private readonly options: WizardOptions,
    private readonly steps: Step[] = [{ answers: [] }],
  ) {
    const workbench = new Workbench(options.found);
    const hooks = { checkBoard: () => workbench.check(), onAnswer: () => options.onProgress(steps) };
    const prompts = new Interview(options.user, hooks);
    const ui: InspectionUi = { prompts, printLeds: (leds) => prompts.isReplaying() || options.printLeds?.(leds) };
    this.workbench = workbench;
    this.tools = { prompts, open: (rig) => workbench.open(rig, ui) };
  }

  /** Returns the draft once every part is settled. The board is closed afterwards. */
  async run(): Promise<Draft> {
    try {
      for (;;) {
        const { draft } = this.step;
        if (draft && !partInHand(draft)) return draft;
        const outcome = await this.attempt().catch((error: unknown) => {
          if (error instanceof Escaped || error instanceof BoardLost || error instanceof RigError) return error;
          throw error;
        });
        if (outcome instanceof Problem) await this.takeDetour(outcome);
        else this.advance(outcome);
        this.options.onProgress(this.steps);
      }
    } finally {
      await this.workbench.close();
    }
  }

  private get step(): Step {
    return this.steps[this.steps.length - 1];
  }

  private async attempt(): Promise<Draft | Problem> {
    const { draft, answers } = this.step;
    const { tools, workbench } = this;
    await workbench.waitForReturn();
    tools.prompts.begin(answers);
    const part = draft && partInHand(draft);
    if (!draft || !part) return chooseParts(tools.prompts, this.options.base, this.options.found);
    const outcome = await stepFor(tools, draft, part);
    await workbench.check();
    if (!(outcome instanceof Problem)) return withPart(draft, part.section, outcome);
    // The answers that led to the problem are asked for again.
    answers.splice(outcome instanceof Contradiction ? 0 : -1);
    return outcome;
  }

  private advance(draft: Draft): void {
    const part = partInHand(draft);
    this.steps.push({ draft, answers: part?.needs === 'measuring' ? [...(part.answers ?? [])] : [] });
  }

  private goBack(): void {
    while (this.step.answers.length === 0) this.steps.pop();
    this.step.answers.pop();
  }

  /** The board is closed, so that it no longer drives the wrong pins. */
  private changePins(draft: Draft, part: DraftPart): Promise<void> {
    const answers = this.step.answers;
    this.steps.splice(-1, 1, {
      draft: withPart(draft, part.section, { ...part, needs: 'pins', answers }),
      answers: [],
    });
    return this.workbench.close();
  }

  private partDetours(): Choice<() => unknown>[] {
    const { draft } = this.step;
    const part = draft && partInHand(draft);
    if (!draft || !part) return [];
    const { section } = part;
    const settle = (as: DraftPart | undefined) => () => this.advance(withPart(draft, section, as));
    const leaveOut = { label: `Leave the ${section} out of the rig`, value: settle(undefined) };
    if (part.needs === 'pins') return [leaveOut];
    return [
      ...(hasOwnPins(draft, part) ? [{ label: 'Change its pins', value: () => this.changePins(draft, part) }] : []),
      { label: `Skip the ${section}, and keep its settings as they are`, value: settle({ ...part, needs: 'skipped' }) },
      leaveOut,
    ];
  }

  private async takeDetour(problem: Problem): Promise<void> {
    const { user } = this.options;
    const isChosen = problem instanceof Escaped;
    if (!isChosen) await user.note(`${problem.reason}\n${problem.remedy}`);
    const canGoBack = this.steps.some(({ answers }) => answers.length > 0);
    const back = canGoBack ? [{ label: 'Go back one question', value: () => this.goBack() }] : [];
    const again = { label: isChosen ? 'Return to the question' : 'Try again', value: () => {} };
    function stop(): never {
      throw isChosen ? new Stopped() : new BoardError(problem.reason, problem.remedy);
    }
    const detour = await user.select<() => unknown>('What now?', [
      ...(isChosen ? [...back, ...this.partDetours(), again] : [again, ...this.partDetours(), ...back]),
      { label: 'Stop, and go on another time', value: stop },
    ]);
    await detour();
  }
}
