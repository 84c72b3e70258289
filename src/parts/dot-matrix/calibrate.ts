// Finds out how a dot matrix's modules lie, by lighting parts of them and asking. Every possible route through the
// modules starts as a candidate, and each answer strikes out those that it contradicts.

import { BLACK, WHITE } from '../../core/colour.ts';
import { Problem } from '../../core/errors.ts';
import { createFrame, type Frame } from '../../core/frame.ts';
import { type Point, type Size, samePoint } from '../../core/grid.ts';
import { ROUTES, type Route } from '../../rig/layout.ts';
import { type CalibrationStep, Contradiction } from '../inspection.ts';
import {
  type Arrangement,
  arranged,
  type DotMatrix,
  gridOf,
  MODULE_LEDS,
  MODULE_ROTATIONS,
  MODULE_SIDE,
  type ModuleRotation,
  moduleCorners,
  moduleCountOf,
  placeInModule,
} from './modules.ts';
import { numberedModules, numberedModulesQuestion } from './test-picture.ts';

/** What calibrating one kind of dot matrix needs besides the questions in this file. */
interface ModuleQuestions<Part extends DotMatrix> {
  /** Asks what is plain from looking at the hardware, such as its size. */
  askHardware(part: Part): Promise<Part | Problem>;
  /** What to say of a matrix that takes no notice of what it is sent. */
  silent(part: Part): Problem;
}

interface Turn {
  readonly rotation: ModuleRotation;
  readonly mirrored: boolean;
}

/** The line that shows how a module is turned: this many LEDs from the start of its first row. */
const LINE_LEDS = 3;

const NO_ARRANGEMENT = new Contradiction(
  'Those answers fit no way of laying the modules out.',
  'Check the size. The modules must be of one make, and follow one another along rows or columns.',
);

/** The same matrix at another size, with its modules all turned as its first one is. */
export function resized<Part extends DotMatrix>(part: Part, size: Size): Part {
  const rotations = Array.from({ length: moduleCountOf(size) }, () => part.arrangement.rotations[0]);
  return { ...part, ...arranged(size, { ...part.arrangement, rotations }) };
}

/** Shows a colour on each LED by its number, whatever arrangement the board was opened with. */
function lightLeds({ inspection }: CalibrationStep, colourOf: (led: number) => number): Promise<void> {
  const { matrix } = inspection.board.rig;
  const frame: Frame = createFrame(matrix);
  frame.pixels.set(matrix.ledOfPixel.map(colourOf));
  return inspection.display(frame, matrix.brightness);
}

async function looksRight(step: CalibrationStep, part: DotMatrix): Promise<boolean> {
  const { pixels } = numberedModules(part);
  await lightLeds(step, (led) => pixels[part.ledOfPixel.indexOf(led)]);
  return step.prompts.confirm(numberedModulesQuestion(part));
}

function describeLine({ rotation, mirrored }: Turn): string {
  const [from, to] = [0, 1].map((led) => placeInModule(led, rotation, mirrored));
  const way = to.y === from.y ? (to.x > from.x ? 'right' : 'left') : to.y > from.y ? 'down' : 'up';
  return `From the ${from.y === 0 ? 'top' : 'bottom'} ${from.x === 0 ? 'left' : 'right'} corner, going ${way}`;
}

async function askTurn(step: CalibrationStep, module: number): Promise<Turn | undefined> {
  const first = module * MODULE_LEDS;
  await lightLeds(step, (led) => (led >= first && led < first + LINE_LEDS ? WHITE : BLACK));
  const turns = MODULE_ROTATIONS.flatMap((rotation) => [false, true].map((mirrored) => ({ rotation, mirrored })));
  return step.prompts.select<Turn | undefined>('Three LEDs are lit in a line. Where does it lie on its 8×8 module?', [
    ...turns.map((turn) => ({ value: turn, label: describeLine(turn) })),
    { value: undefined, label: 'I see no such line' },
  ]);
}

function describeModule(size: Size, { x, y }: Point): string {
  const grid = gridOf(size);
  const across = grid.width > 1 ? [`${x / MODULE_SIDE + 1} from the left`] : [];
  const down = grid.height > 1 ? [`${y / MODULE_SIDE + 1} from the top`] : [];
  return `Number ${[...across, ...down].join(' and ')}`;
}

async function askRoute(step: CalibrationStep, part: DotMatrix): Promise<Route | undefined> {
  const { start, direction, serpentine } = part.arrangement;
  // The present route is first, so that it is kept where the answers allow.
  let routes = [{ start, direction, serpentine }, ...ROUTES];
  for (let module = 0; module < moduleCountOf(part); module++) {
    const cornerBy = (route: Route): Point => moduleCorners(part, route)[module];
    const places = new Map(routes.map(cornerBy).map((corner) => [describeModule(part, corner), corner]));
    if (places.size < 2) continue;
    await lightLeds(step, (led) => (Math.floor(led / MODULE_LEDS) === module ? WHITE : BLACK));
    const lit = await step.prompts.select<Point | undefined>('One 8×8 module is lit. Which?', [
      ...[...places.keys()].sort().map((label) => ({ value: places.get(label), label })),
      { value: undefined, label: 'None of these' },
    ]);
    routes = routes.filter((route) => lit && samePoint(cornerBy(route), lit));
  }
  return routes[0];
}

/** Modules are mostly all turned alike, so the others are asked about only if that guess looks wrong. */
async function askArrangement<Part extends DotMatrix>(
  step: CalibrationStep,
  part: Part,
  silent: Problem,
): Promise<Part | Problem> {
  const first = await askTurn(step, 0);
  if (!first) return silent;
  const route = await askRoute(step, part);
  if (!route) return NO_ARRANGEMENT;
  const rotations = part.arrangement.rotations.map(() => first.rotation);
  const arrangement: Arrangement = { ...route, rotations, mirrored: first.mirrored };
  const answered = (): Part => ({ ...part, ...arranged(part, arrangement) });
  if (await looksRight(step, answered())) return answered();
  for (let module = 1; module < rotations.length; module++) {
    const turn = await askTurn(step, module);
    if (turn?.mirrored !== first.mirrored) return NO_ARRANGEMENT;
    rotations[module] = turn.rotation;
  }
  return rotations.length > 1 && (await looksRight(step, answered())) ? answered() : NO_ARRANGEMENT;
}

/** A matrix that a rig file describes already is kept if it looks right. */
export async function calibrateModules<Part extends DotMatrix>(
  step: CalibrationStep,
  base: Part,
  questions: ModuleQuestions<Part>,
): Promise<Part | Problem> {
  const { inspection, prompts, known } = step;
  await prompts.note('Set the matrix the way up that you will play on it.');
  if (known && (await looksRight(step, base))) return base;
  const part = await questions.askHardware(base);
  if (part instanceof Problem) return part;
  if (JSON.stringify(part) !== JSON.stringify(inspection.board.rig.matrix)) await inspection.reopen({ matrix: part });
  return askArrangement(step, part, questions.silent(part));
}
