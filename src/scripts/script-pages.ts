import type { ViewModel } from '../core/view-state.ts';
import type { WiredParts } from '../script-parts/wired-parts.ts';
import type { PageServer } from '../views/page-server.ts';

interface PagesOptions {
  /** A virtual board's parts. */
  readonly parts?: WiredParts;
  /** An open rig's view. */
  readonly viewModel?: ViewModel;
  readonly port?: number;
  readonly title: string;
  tell(text: string): void;
}

/** A real board has no twins to show, so an open rig on one gets the bench page alone. */
async function serverFor({ parts, viewModel, port, title }: PagesOptions): Promise<PageServer | undefined> {
  if (parts)
    return (await import('../script-parts/parts-page.ts')).serveParts(parts, { port, title, bench: viewModel });
  return viewModel && (await import('../views/bench/bench-server.ts')).serveBench(viewModel, { port });
}

/** Serves the page that `bench` asks for, and says where it is. The result closes it. */
export async function servePages(options: PagesOptions): Promise<() => Promise<void>> {
  const server = await serverFor(options);
  if (server) options.tell(`The bench page is at ${server.url}`);
  else options.tell('There is no page, since only a virtual board has twins to show. Add --board virtual to see them.');
  return async () => server?.close();
}
