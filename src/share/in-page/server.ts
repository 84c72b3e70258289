// Stands in for src/views/web/server.ts in a shared file, where the game loop runs in the page itself.
import type { ViewModel } from '../../core/view-state.ts';
import { type PageMessage, pictureOf } from '../../views/web/picture.ts';

let viewModel: ViewModel;

/** Call it before the page's own code runs. */
export function serve(model: ViewModel): void {
  viewModel = model;
}

export function connect({ onPicture }: { onPicture(picture: object): void }): (message: PageMessage) => void {
  // The page gets a copy, as it would from a server, since it keeps what it was last given.
  const show = (): void => onPicture(JSON.parse(JSON.stringify(pictureOf(viewModel.state()))));
  queueMicrotask(show);
  return (message) => (message.type === 'seen' ? queueMicrotask(show) : viewModel.request(message));
}

export async function fetchRecording(): Promise<Response> {
  const recording = viewModel.recording();
  if (!recording) return new Response('There is nothing to download yet. Play a game first.', { status: 404 });
  return new Response(recording.text, { headers: { 'content-disposition': `filename="${recording.fileName}"` } });
}
