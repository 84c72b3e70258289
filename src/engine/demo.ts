import { createFrame, drawImage, type Frame } from '../core/frame.ts';
import { type Game, resolveOptions } from '../core/game.ts';
import { marqueeTicks } from '../core/glyphs.ts';
import type { Size } from '../core/grid.ts';
import type { Random } from '../core/random.ts';
import type { Options } from '../core/settings.ts';
import { ticksIn } from '../core/time.ts';
import type { Slide } from '../core/view-state.ts';
import { say } from '../core/words.ts';
import { EFFECTS } from './effects.ts';
import { Match, type Scoreboard } from './match.ts';
import { drawTexts, LABEL_COLOUR, VALUE_COLOUR } from './menu-drawing.ts';
import { Round } from './round.ts';
import type { Scene } from './scenes.ts';
import type { Stand, StandGame } from './stand.ts';

const GAME_TICKS = ticksIn(60);
const STAND_GAME_TICKS = ticksIn(30);
const LAST_PICTURE_TICKS = ticksIn(3);
const LOGO_TICKS = ticksIn(3);
const LEAST_TEXT_TICKS = ticksIn(5);
const SCORES_ON_THE_MATRIX = 3;
/** Mixed into the demo's seeds, so that the demo never shows a grid that a player gets with the same `--seed`. */
const DEMO_SALT = 0x64656d6f;

interface DemoOptions {
  readonly matrix: Size;
  readonly random: Random;
  readonly stand?: Stand;
  readonly scoreboard?: Scoreboard;
}

/** A slide that is not a game, with its pictures for the matrix. */
interface Card extends Scene {
  readonly slide: Slide;
}

type Turn = Card | { readonly game: Game; readonly options?: Options };

function titleCard({ title, logo }: Stand): Card {
  const logoTicks = logo ? LOGO_TICKS : 0;
  return {
    slide: { type: 'title' },
    ticks: logoTicks + Math.max(LEAST_TEXT_TICKS, marqueeTicks(title)),
    draw(frame, age) {
      if (logo && age < logoTicks) drawImage(frame, logo.frame);
      else drawTexts(frame, [{ text: title, colour: VALUE_COLOUR }], age - logoTicks);
    },
  };
}

function scoresCard({ game, options, title }: StandGame, { scoreboard, matrix, stand }: DemoOptions): Card | undefined {
  const tables = scoreboard?.tables({ game, options, matrix });
  const period = tables?.today.length ? 'today' : 'allTime';
  const scores = tables?.[period] ?? [];
  if (scores.length === 0) return undefined;
  const heading = say(stand?.words, period === 'today' ? 'Best today' : 'Best ever');
  const best = scores.slice(0, SCORES_ON_THE_MATRIX).map(({ name, score }) => (name ? `${name} ${score}` : score));
  const texts = [
    { text: heading, colour: LABEL_COLOUR },
    { text: `${title}: ${best.join(' · ')}`, colour: VALUE_COLOUR },
  ];
  return {
    slide: { type: 'scores', title, period, scores },
    ticks: marqueeTicks(texts.map(({ text }) => text).join(': ')),
    draw: (frame, age) => drawTexts(frame, texts, age),
  };
}

/**
 * What the rig shows with nobody there. The games play themselves in turn, with effects between them. A stand adds its
 * title and its scores.
 */
export class Demo {
  /** Set while a game plays itself. */
  match: Match | undefined;
  private turn: Turn | undefined;
  private turns: Iterator<Turn> | undefined;
  private age = 0;
  /** Games that threw in the demo, which goes on without them. */
  private readonly broken = new WeakSet<Game>();

  constructor(private readonly options: DemoOptions) {}

  get slide(): Slide {
    return this.turn && 'slide' in this.turn ? this.turn.slide : { type: this.match ? 'game' : 'title' };
  }

  /** Outside a stand there is a demo only if one of the games can play itself. */
  isPossible(games: readonly Game[]): boolean {
    return this.options.stand !== undefined || games.some((game) => this.playsItself(game));
  }

  /** Starts from the first slide. */
  begin(games: readonly Game[]): void {
    this.turns = this.allTurns(games);
    this.nextTurn();
  }

  /** Call it after each tick, once `match` has had its own. */
  moveOn(): void {
    this.age++;
    if (this.turnIsOver()) this.nextTurn();
  }

  /** The picture of a slide that is not a game. */
  drawCard(): Frame {
    const frame = createFrame(this.options.matrix);
    if (this.turn && 'draw' in this.turn) this.turn.draw(frame, this.age);
    return frame;
  }

  /** The game that is being shown has thrown. */
  dropGame(): void {
    if (this.turn && 'game' in this.turn) this.broken.add(this.turn.game);
    this.turn = this.match = undefined;
  }

  private playsItself(game: Game): boolean {
    return Boolean(game.pilot || game.show) && !this.broken.has(game);
  }

  private *allTurns(games: readonly Game[]): Generator<Turn> {
    const { stand } = this.options;
    let effects = 0;
    const nextEffect = (slide: Slide): Card => ({ ...EFFECTS[effects++ % EFFECTS.length], slide });
    while (this.isPossible(games)) {
      if (!stand) {
        for (const game of games) if (this.playsItself(game)) yield* [{ game }, nextEffect({ type: 'effect' })];
        continue;
      }
      for (const offered of stand.games) {
        yield titleCard(stand);
        yield nextEffect({ type: 'title' });
        if (this.playsItself(offered.game)) yield offered;
        const scores = scoresCard(offered, this.options);
        if (scores) yield scores;
      }
    }
  }

  private turnIsOver(): boolean {
    const { turn, match, age } = this;
    if (turn && 'ticks' in turn) return age >= turn.ticks;
    if (!match) return true;
    const longest = this.options.stand ? STAND_GAME_TICKS : GAME_TICKS;
    return match.round.ticks >= longest || match.round.ticksSinceOver >= LAST_PICTURE_TICKS;
  }

  private nextTurn(): void {
    const { matrix, random } = this.options;
    this.turn = this.turns?.next().value;
    this.match = undefined;
    this.age = 0;
    if (!this.turn || !('game' in this.turn)) return;
    const { game, options = resolveOptions(game, game.demoOptions?.(matrix) ?? {}, matrix) } = this.turn;
    const seed = (random.seed() ^ DEMO_SALT) >>> 0;
    this.match = new Match(new Round({ game, options, seed, matrix }), { piloted: true });
  }
}
