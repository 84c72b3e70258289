import { serialBoard } from '../../src/attach/attach-serial.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { sleep } from '../../src/core/time.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { during, silentLog } from '../support/set-up.ts';

const COLOUR_NAMES = { r: 'red', g: 'green', b: 'blue' };
export const PUSHES = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };
/** Up, and then clockwise round a round gate, in whose corners neither axis reaches its end. */
const ROLL = [...[0, 1, 2, 3, 4, 5, 6].map((i) => [Math.sin((i * Math.PI) / 4), -Math.cos((i * Math.PI) / 4)]), [0, 0]];

/** A virtual board. As `found` the program takes it for a real one, and only `builder` can see and touch its parts. */
export function builtRig(rig, { create = createModelBoard, port = {}, ...options } = {}) {
  const board = create({ rig, ...options });
  const serial = serialBoard({ path: '/dev/ttyACM0', ...port }, { ports: board.ports, log: silentLog });
  let noteOpened = () => {};
  const opened = new Promise((resolve) => {
    noteOpened = resolve;
  });
  function openSerial(asked) {
    noteOpened();
    return serial.open(asked);
  }
  const open = async (asked) => ({ ...(await openSerial(asked)), virtual: board, label: () => 'Virtual board' });
  /** A command first loads its parts' code, which takes real time. Simulated time starts when it opens the board. */
  const run = (command) => Promise.race([opened, command]).then(() => during(board.clock, command));
  return { board, run, found: { ...serial, open: openSerial }, asVirtual: { kind: 'virtual', open } };
}

/** What can be seen of a matrix: each lit LED's place and colour. */
function look(board) {
  const rows = frameToText(board.leds()).toLowerCase().split('\n');
  const lit = rows.flatMap((row, y) => [...row].flatMap((colour, x) => (colour === '.' ? [] : { x, y, colour })));
  return {
    rows,
    lit,
    width: rows[0].length,
    height: rows.length,
    of: (colour) => lit.filter((led) => led.colour === colour),
  };
}

function colourAnswer({ lit, of }) {
  const colours = [...new Set(lit.map(({ colour }) => colour))];
  if (colours.length === 0) return 'Nothing';
  const [one, rest] = colours.sort((a, b) => of(a).length - of(b).length);
  const isPlain = colours.length === 2 && of(one).length === 1;
  return isPlain ? `One is ${COLOUR_NAMES[one]}, and the rest are ${COLOUR_NAMES[rest]}` : 'stripes';
}

function isTestPicture({ rows, width, height }) {
  const wanted = (x, y) => (x === width - 1 && y === height - 1 ? 'b' : y === 0 ? 'r' : x === 0 ? 'g' : '.');
  return rows.every((row, y) => [...row].every((colour, x) => colour === wanted(x, y)));
}

/** Answers about the matrix, from what its LEDs show and where the seams between its panels are. */
function matrixAnswers(board, panelSize) {
  const panel = panelSize ?? look(board);
  const tileOf = ({ x, y }) => ({ x: Math.floor(x / panel.width), y: Math.floor(y / panel.height) });
  const within = ({ x, y }) => ({ x: x % panel.width, y: y % panel.height });
  const sameTile = (a, b) => tileOf(a).x === tileOf(b).x && tileOf(a).y === tileOf(b).y;
  const apart = (a, b) => Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
  const placeOf = (noun) => (noun === 'LED' ? within : tileOf);
  let first = { x: 0, y: 0 };
  const size = `^(${panel.width}(×| across and )${panel.height}\\b|Another size)`;

  /** How far the white LED or line has got from the first LED, along one axis of the first panel. */
  function reach(white, axis) {
    if (!white || !sameTile(white, first)) return /[Nn]ot there/;
    return Math.abs(white[axis] - first[axis]) === (axis === 'x' ? panel.width : panel.height) - 1 ? /^A/ : /^Short/;
  }

  return [
    [/What colour/, (view) => colourAnswer(view)],
    [/glow at all/, ({ lit }) => String(lit.length || 'None')],
    [/size is the matrix/, (view) => (panel.width * panel.height < view.width * view.height ? 'Several' : size)],
    [/size is each panel/, () => size],
    [/panels across/, (view) => String(view.width / panel.width)],
    [/panels down/, (view) => String(view.height / panel.height)],
    [
      /Two (LED|panel)s are lit/,
      (view, noun) => {
        if (view.of('w').length === 0) return 'In no corner';
        if (noun === 'LED') first = view.of('w')[0];
        const [white, blue] = ['w', 'b'].map((colour) => placeOf(noun)(view.of(colour)[0]));
        const corner = `${white.y === 0 ? 'top' : 'bottom'} ${white.x === 0 ? 'left' : 'right'}`;
        return `${corner} corner, and blue ${white.y === blue.y ? 'to its' : '(above|below)'}`;
      },
    ],
    [
      /blue line ends/,
      (view, _, choices) => {
        const [along, across] = choices[0].label.endsWith('row') ? 'xy' : 'yx';
        return reach(
          view.of('w').find((white) => white[across] === first[across]),
          along,
        );
      },
    ],
    [/The first (row|column) is blue/, (view, line) => reach(view.of('w')[0], line === 'row' ? 'y' : 'x')],
    [
      /white (LED|panel) right next/,
      (view, noun) => (apart(...['w', 'b'].map((colour) => placeOf(noun)(view.of(colour)[0]))) === 1 ? /^Yes/ : /^No/),
    ],
    [
      /red top row/,
      (view, _, choices) => {
        if (isTestPicture(view)) return choices ? /^Yes/ : true;
        if (!choices) return false;
        const edges = view.lit
          .map(within)
          .every(({ x, y }) => x % (panel.width - 1) === 0 || y % (panel.height - 1) === 0);
        return view.lit.length === 0 ? 'nothing is lit|else is wrong' : edges ? 'dotted|wrong' : 'wrong';
      },
    ],
  ];
}

/** The stick is a module turned clockwise by `rotation`, whose axes read from the first figure to the last. */
function handAnswers(board, { stick = {}, stickPath = ROLL, handCm = 10, wallCm = null }) {
  const { rotation = 0, crossed = false, x: xs = [0, 512, 1023], y: ys = [0, 512, 1023] } = stick;
  function hold([right, down], pressed = false) {
    let [x, y] = [right, down];
    for (let turned = 0; turned < rotation; turned += 90) [x, y] = [y, -x];
    const along = ([min, rest, max], tilt) => Math.round(rest + tilt * (tilt < 0 ? rest - min : max - rest));
    board.setStick(...(crossed ? [along(ys, y), along(xs, x)] : [along(xs, x), along(ys, y)]));
    board.setButton(pressed);
    for (const [name, { kind }] of Object.entries(board.rig.inputs ?? {}))
      if (kind === 'button') board.setInput(name, 0);
    return 'Ready';
  }
  function setInput(name, value) {
    board.setInput(name, value);
    return 'Ready';
  }
  function reachIn(distanceCm) {
    board.setDistance(distanceCm);
    return hold([0, 0]);
  }
  async function moveThrough(positions, take, eachMs = 100) {
    for (const position of positions) {
      take(position);
      await sleep(board.clock, eachMs);
    }
    return 'done that';
  }
  reachIn(wallCm);
  return [
    [/Push the stick fully up/, () => moveThrough(stickPath, hold)],
    [/Roll the stick/, () => moveThrough(ROLL, hold)],
    [/Move (\w+) to each end/, (_, name) => moveThrough([0, 1], (value) => setInput(name, value))],
    [/hand over the sensor for/, () => moveThrough([wallCm, handCm, wallCm], reachIn, 900)],
    [/pad's (\w+) button/, (_, direction) => hold(PUSHES[direction])],
    [/button named (\w+)/, (_, name) => setInput(name, 1)],
    [/Move (\w+) to one end/, (_, name) => setInput(name, 0)],
    [/Move (\w+) to its other end/, (_, name) => setInput(name, 1)],
    [/button down/, () => hold([0, 0], true)],
    [/hands away/, () => reachIn(wallCm)],
    [/hand over/, () => reachIn(handCm)],
  ];
}

function earAnswers(board, buzzerLooks) {
  const pitches = new Set();
  board.listen((event) => event.type === 'tone' && event.hertz > 0 && pitches.add(event.hertz));
  function heard() {
    const answer = board.hertz() > 0 ? 'still going on' : ['Nothing', 'one pitch', buzzerLooks][pitches.size];
    pitches.clear();
    return answer;
  }
  return [[/did you hear/, heard]];
}

/**
 * A simulated person at the rig. They know nothing of the rig file: they look, listen and push as they are told.
 * `says` lists [question, answer] for what only they can know, and comes before what they would say unprompted.
 */
export function builder(board, { says = [], panel = undefined, buzzerLooks = 'A low note', ...hands } = {}) {
  const heard = [];
  /** The questions that took a key to answer, and the gestures that the board saw by itself. */
  const [questions, gestures] = [[], []];
  const answers = [
    ...says.map(([question, answer]) => [question, typeof answer === 'function' ? answer : () => answer]),
    [/How is the rig wired/, () => 'as listed'],
    [/How is the matrix powered/, () => '5V pin'],
    [/What now/, () => 'Stop'],
    ...matrixAnswers(board, panel),
    ...handAnswers(board, hands),
    ...earAnswers(board, buzzerLooks),
  ];
  function answer(question, choices = undefined) {
    heard.push(question);
    questions.push(question);
    const [pattern, reply] = answers.find(([asked]) => asked.test(question)) ?? [];
    if (!reply) throw new Error(`Nobody expected to be asked: ${heard.slice(-2).join('\n')}`);
    return reply(look(board), pattern.exec(question)[1], choices);
  }
  return {
    heard,
    questions,
    gestures,
    confirm: async (question) => answer(question),
    async select(question, choices, done = undefined) {
      const wanted = await answer(question, choices);
      const chosen = choices.find(({ label }) => label.match(wanted === 'Ready' && done ? 'done that' : wanted));
      if (!chosen) throw new Error(`"${question}" has no answer ${wanted}: ${choices.map(({ label }) => label)}`);
      // After a gesture they wait a little for the next question, and press Enter only if none comes.
      for (let waits = 0; done && !done.aborted && waits < 10; waits++) await sleep(board.clock, 100);
      if (done?.aborted) gestures.push(questions.pop());
      return chosen.value;
    },
    async multiselect(question, choices, ticked) {
      const wanted = answer(question);
      if (wanted === 'as ticked') return ticked;
      return choices.filter(({ label }) => wanted.some((one) => label.match(one))).map(({ value }) => value);
    },
    async text(question, { fallback = '', validate }) {
      const typed = answer(question) || fallback;
      const refusal = validate(typed);
      if (refusal) throw new Error(refusal);
      return typed;
    },
    note: async (text) => void heard.push(text),
  };
}

/** A reply that gives each of these answers once, and throws one that is an error. */
export function inTurn(...answers) {
  return () => {
    const answer = answers.shift();
    if (answer instanceof Error) throw answer;
    return answer;
  };
}

/** A question's pattern that matches only the first time, so that the builder answers as usual after that. */
export function once(pattern) {
  let isUsed = false;
  function test(question) {
    if (isUsed) return false;
    isUsed = pattern.test(question);
    return isUsed;
  }
  return { test, exec: () => [] };
}
