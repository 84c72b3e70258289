import type { ViewModel } from '../core/view-state.ts';
import type { LoopViewModel } from './view-model.ts';

interface ViewOptions {
  readonly terminal: boolean;
  readonly bench?: boolean;
  readonly benchPort?: number;
  tell(text: string): void;
}

/** The terminal view and the bench page. The page outlives a change of board; each is loaded only when wanted. */
export class Views {
  private viewModel: LoopViewModel | undefined;
  private terminal: { close(): void } | undefined;
  private server: Promise<{ url: string; close(): Promise<void> }> | undefined;
  private showing = false;

  constructor(private readonly options: ViewOptions) {}

  async open(viewModel: LoopViewModel): Promise<void> {
    this.viewModel = viewModel;
    this.showing = true;
    if (this.options.bench || this.server) await this.serveBench();
    if (!this.options.terminal) return;
    const { openTerminalView } = await import('../views/terminal/terminal-view.ts');
    if (this.showing) this.terminal = openTerminalView(viewModel);
  }

  async serveBench(): Promise<void> {
    this.server ??= this.startServer();
    try {
      this.current().benchUrl = (await this.server).url;
    } catch (error) {
      this.server = undefined;
      throw error;
    }
  }

  closeTerminal(): void {
    this.showing = false;
    this.terminal?.close();
    this.terminal = undefined;
  }

  async close(): Promise<void> {
    this.closeTerminal();
    await (await this.server?.catch(() => undefined))?.close();
  }

  private current(): LoopViewModel {
    if (!this.viewModel) throw new Error('The views have not been opened.');
    return this.viewModel;
  }

  private async startServer(): Promise<{ url: string; close(): Promise<void> }> {
    const { serveBench } = await import('../views/bench/bench-server.ts');
    const viewModel: ViewModel = {
      state: () => this.current().state(),
      request: (request) => this.current().request(request),
      recording: () => this.current().recording(),
      logo: () => this.current().logo(),
    };
    const server = await serveBench(viewModel, { port: this.options.benchPort });
    if (!this.terminal) this.options.tell(`The bench page is at ${server.url}`);
    return server;
  }
}
