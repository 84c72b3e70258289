import { serialBoard } from '../../src/attach/attach-serial.ts';
import { frameToText } from '../../src/core/frame-text.ts';
import { createModelBoard } from '../../src/virtual/model/model-board.ts';
import { silentLog } from '../support/set-up.ts';

const COLOUR_NAMES = { r: 'Red', g: 'Green', b: 'Blue' };
const PUSHES = { up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

/** A virtual board. As `found` the program takes it for a real one, and only `builder` can see and touch its parts. */
export function builtRig(rig, { create = createModelBoard, ...options } = {}) {
  const board = create({ rig, ...options });
  const serial = serialBoard({ path: '/dev/ttyACM0' }, { ports: board.ports, log: silentLog });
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
  const run = (command) => Promise.race([opened, command]).then(() => board.clock.until(command));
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

function colourAnswer({ lit }) {
  const colours = [...new Set(lit.map(({ colour }) => colour))];
  if (colours.length === 0) return 'Nothing';
  return colours.length > 1 ? 'stripes' : COLOUR_NAMES[colours[0]];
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

  /** How far the white LED or line has got from the first LED, along one axis of the first panel. */
  function reach(white, axis) {
    if (!white || !sameTile(white, first)) return /[Nn]ot there/;
    return Math.abs(white[axis] - first[axis]) === (axis === 'x' ? panel.width : panel.height) - 1 ? /^A/ : /^Short/;
  }

  return [
    [/What colour/, (view) => colourAnswer(view)],
    [/glow at all/, ({ lit }) => lit.length > 0],
    [/one panel\?/, (view) => (panel.width * panel.height === view.width * view.height ? /^Yes/ : /^No/)],
    [/panels across/, (view) => String(view.width / panel.width)],
    [/panels down/, (view) => String(view.height / panel.height)],
    [
      /One (LED|panel) is lit/,
      ({ lit }, noun) => {
        if (lit.length === 0) return 'In none';
        if (noun === 'LED') first = lit[0];
        const { x, y } = placeOf(noun)(lit[0]);
        return `${y === 0 ? 'top' : 'bottom'} ${x === 0 ? 'left' : 'right'}`;
      },
    ],
    [
      /Two (LED|panel)s/,
      ({ lit }, noun) => (placeOf(noun)(lit[0]).y === placeOf(noun)(lit.at(-1)).y ? 'Side by side' : 'above'),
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
        return choices ? (view.lit.length === 0 ? 'nothing is lit' : 'are wrong') : false;
      },
    ],
  ];
}

/** The stick is a module turned clockwise by `rotation`, whose axes read from the first figure to the last. */
function handAnswers(board, { stick = {}, handCm = 10, wallCm = null }) {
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
  reachIn(wallCm);
  return [
    [/Let go/, () => hold([0, 0])],
    [/stick fully (\w+)/, (_, direction) => hold(PUSHES[direction])],
    // A stick's gate is round, so neither axis reaches its end in a corner.
    [/in its (top|bottom) \w+ corner/, (_, corner) => hold(corner === 'top' ? [-0.7, -0.7] : [0.7, 0.7])],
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
    const answer = board.hertz() > 0 ? 'still going on' : ['Nothing', 'one pitch', 'A low note'][pitches.size];
    pitches.clear();
    return answer;
  }
  return [
    [/did you hear/, heard],
    [/Which buzzer is it/, () => buzzerLooks],
  ];
}

/**
 * A simulated person at the rig. They know nothing of the rig file: they look, listen and push as they are told.
 * `says` lists [question, answer] for what only they can know, and comes before what they would say unprompted.
 */
export function builder(board, { says = [], panel = undefined, buzzerLooks = 'bare', ...hands } = {}) {
  const heard = [];
  const answers = [
    ...says.map(([question, answer]) => [question, typeof answer === 'function' ? answer : () => answer]),
    [/How is the rig wired/, () => 'as listed'],
    [/How is the matrix powered/, () => '5V pin'],
    [/again\?/, () => false],
    ...matrixAnswers(board, panel),
    ...handAnswers(board, hands),
    ...earAnswers(board, buzzerLooks),
  ];
  function answer(question, choices = undefined) {
    heard.push(question);
    const [pattern, reply] = answers.find(([asked]) => asked.test(question)) ?? [];
    if (!reply) throw new Error(`Nobody expected to be asked: ${heard.slice(-2).join('\n')}`);
    return reply(look(board), pattern.exec(question)[1], choices);
  }
  return {
    heard,
    confirm: async (question) => answer(question),
    async select(question, choices) {
      const wanted = answer(question, choices);
      return choices.find(({ label }) => label.match(wanted)).value;
    },
    async text(question, { validate }) {
      const typed = answer(question);
      const refusal = validate(typed);
      if (refusal) throw new Error(refusal);
      return typed;
    },
    note: async (text) => void heard.push(text),
  };
}
