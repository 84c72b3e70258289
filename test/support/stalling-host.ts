import { Duplex } from 'node:stream';

/**
 * A virtual computer's ports, for a host that can be blocked as a busy script blocks Node. The board runs on, while the
 * host's timers and incoming bytes wait. When the stall ends the timers run first, as they do in Node.
 */
export function stallingHost(board) {
  let held: { timers: (() => void)[]; reads: (() => void)[] } | undefined;
  const whenFree = (kind: 'timers' | 'reads', work: () => void) => (held ? held[kind].push(work) : work());

  const clock = {
    now: () => board.clock.now(),
    after(delayMs: number, callback: () => void) {
      let cancelled = false;
      const cancel = board.clock.after(delayMs, () => whenFree('timers', () => cancelled || callback()));
      return () => {
        cancelled = true;
        cancel();
      };
    },
  };

  async function open(path: string) {
    const port = await board.ports.open(path);
    const stream = new Duplex({ read() {}, write: (bytes, _, done) => void port.stream.write(bytes, () => done()) });
    port.stream.on('data', (bytes) => whenFree('reads', () => stream.push(bytes)));
    port.stream.on('error', () => {}).on('close', () => whenFree('reads', () => stream.destroy()));
    return Object.assign(Object.create(port), { stream, clock, close: () => port.close() });
  }

  return {
    ports: { clock, open, list: () => board.ports.list() },
    /** `meanwhile` is what the blocked script does last, before any timer or read. */
    async stall(durationMs: number, meanwhile = () => {}) {
      const waiting = { timers: [], reads: [] };
      held = waiting;
      await board.clock.advance(durationMs);
      meanwhile();
      held = undefined;
      for (const work of [...waiting.timers, ...waiting.reads]) work();
    },
  };
}
