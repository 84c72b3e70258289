import { AT_REST } from '../../core/live.ts';
import type { ViewModel, ViewRequest } from '../../core/view-state.ts';
import { liveRequest } from '../live-keys.ts';
import { errorAnswer, type PageServer, type RouteAnswer, servePage } from '../page-server.ts';
import { type PageSource, Tabs } from '../tabs.ts';
import { restOf } from '../web/held-parts.ts';
import { pictureOf } from '../web/picture.ts';
import { MAX_MESSAGE_BYTES, readMessage } from './messages.ts';

function lettingGo(request: ViewRequest): ViewRequest | undefined {
  const isLive = request.type === 'intent' && request.intent.type === 'live';
  return isLive ? liveRequest({ stick: AT_REST.stick, button: false }) : restOf(request.type);
}

export function benchSource(viewModel: ViewModel): PageSource<ViewRequest> {
  return {
    picture: () => pictureOf(viewModel.state()),
    read: readMessage,
    request: (request) => viewModel.request(request),
    lettingGo,
  };
}

function recordingOf(viewModel: ViewModel): RouteAnswer {
  const recording = viewModel.recording();
  if (!recording) return errorAnswer(404, 'There is nothing to download yet. Play a game first.');
  return { type: 'application/jsonl', body: recording.text, fileName: recording.fileName };
}

function logoOf(viewModel: ViewModel): RouteAnswer {
  const logo = viewModel.logo?.();
  return logo ? { type: logo.mediaType, body: logo.bytes } : errorAnswer(404, 'Only a stand has a logo.');
}

export function benchRoutes(viewModel: ViewModel): Record<string, () => RouteAnswer> {
  return { '/recording': () => recordingOf(viewModel), '/logo': () => logoOf(viewModel) };
}

/** Serves the bench page: on `port` if given (0 is any free one), else on the usual port or failing that any. */
export function serveBench(viewModel: ViewModel, { port }: { port?: number } = {}): Promise<PageServer> {
  return servePage({
    view: 'bench',
    port,
    routes: benchRoutes(viewModel),
    live: { maxMessageBytes: MAX_MESSAGE_BYTES, open: () => new Tabs(benchSource(viewModel)) },
  });
}
