// Stand-ins for browser tabs, in a process of their own so that their work is not counted as the game's.
// Arguments: the page's address and the number of tabs. The first stalls: it stops reading once it has connected.
import { once } from 'node:events';
import { WebSocket } from 'ws';

const [url, count] = process.argv.slice(2);
const tallies = Array.from({ length: Number(count) }, () => ({ pictures: 0, bytes: 0 }));

for (const tally of tallies) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/live`, { origin: url });
  socket.on('message', (data: Buffer) => {
    tally.pictures++;
    tally.bytes += data.length;
    socket.send('{"type":"seen"}');
  });
  await once(socket, 'open');
  if (tally === tallies[0]) socket.pause();
}

// On each message, this replies with the counts of the tab that has had the fewest pictures,
// other than the stalled one.
process.on('message', () => {
  const [slowest = { pictures: 0, bytes: 0 }] = tallies.slice(1).sort((a, b) => a.pictures - b.pictures);
  process.send?.(slowest);
});
process.on('disconnect', () => process.exit());
process.send?.('open');
