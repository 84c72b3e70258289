import type { ViewModel } from '../core/view-state.ts';
import type { WiredParts } from '../script-parts/wired-parts.ts';

interface PagesOptions {
  /** A virtual board's parts. */
  readonly parts?: WiredParts;
  /** An open rig's view. */
  readonly viewModel?: ViewModel;
  readonly port?: number;
  readonly title: string;
  tell(text: string): void;
}

/** Serves the page that `bench` asks for, and says where it is. The result closes it. */
export async function servePages({ viewModel, port, tell }: PagesOptions): Promise<() => Promise<void>> {
  if (!viewModel) {
    tell('There is no page, since only a virtual board has twins to show. Add --board virtual to see them.');
    return async () => {};
  }
  const { serveBench } = await import('../views/bench/bench-server.ts');
  const server = await serveBench(viewModel, { port });
  tell(`The bench page is at ${server.url}`);
  return () => server.close();
}
