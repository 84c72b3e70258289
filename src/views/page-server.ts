import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import type { AddressInfo } from 'node:net';
import { type WebSocket, WebSocketServer } from 'ws';
import { InputError, messageOf, Problem } from '../core/errors.ts';
import { buildSite, type Resource } from './site.ts';

/** What a route sends. With a `fileName`, the browser saves it as a download. */
export interface RouteAnswer {
  readonly type: string;
  readonly body: string | Uint8Array;
  readonly status?: number;
  readonly fileName?: string;
}

/** Takes the WebSockets that open at `/live`. */
interface SocketHandler {
  readonly full: boolean;
  admit(socket: WebSocket): void;
  close(): void;
}

interface PageOptions {
  /** The folder of src/views whose `page` folder holds index.html, main.ts and style/page.css. */
  readonly view: string;
  /** 0 is any free port. By default it is the usual port, or failing that any. */
  readonly port?: number;
  /** Answers to GET requests, by path. The message of a Problem that one throws is sent with the status 400. */
  readonly routes?: Readonly<Record<string, (query: URLSearchParams) => RouteAnswer | Promise<RouteAnswer>>>;
  /** Lets the page's elements have `style` attributes, which are otherwise refused. */
  readonly hasStyleAttributes?: boolean;
  /** `open` is called once the server listens. */
  readonly live?: { readonly maxMessageBytes: number; open(): SocketHandler };
}

export interface PageServer {
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK = '127.0.0.1';
/** The usual port is fixed, so that a tab that is left open reconnects to the next run by itself. */
const DEFAULT_PORT = 7447;
const MAX_CONNECTIONS = 256;

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

const HEADERS = {
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cache-control': 'no-store',
};

/**
 * Whether a request is from our own page. Any site can make a browser call a loopback port: by DNS rebinding, which the
 * Host header shows, or directly, which the Origin header shows.
 */
function isOurs({ headers: { host, origin }, socket }: IncomingMessage): boolean {
  const named = [LOOPBACK, 'localhost'].some((name) => host === `${name}:${socket.localPort}`);
  return named && (origin === undefined || origin === `http://${host}`);
}

function send(response: ServerResponse, { status = 200, type, body, fileName }: RouteAnswer): void {
  if (fileName)
    response.setHeader('content-disposition', `attachment; filename="${fileName.replace(/[^\w.-]/g, '_')}"`);
  const contentType = typeof body === 'string' ? `${type}; charset=utf-8` : type;
  response.writeHead(status, { ...HEADERS, 'content-type': contentType }).end(body);
}

export function errorAnswer(status: number, body: string): RouteAnswer {
  return { status, type: 'text/plain', body };
}

async function answer(
  request: IncomingMessage,
  site: ReadonlyMap<string, Resource>,
  { routes = {} }: PageOptions,
): Promise<RouteAnswer> {
  if (!isOurs(request)) return errorAnswer(403, `Open the page as http://${LOOPBACK}:${request.socket.localPort}.`);
  if (request.method !== 'GET' && request.method !== 'HEAD') return errorAnswer(405, 'Only GET is served.');
  const [path, query] = (request.url ?? '').split('?');
  if (!Object.hasOwn(routes, path)) return site.get(path) ?? errorAnswer(404, 'There is no such page.');
  try {
    return await routes[path](new URLSearchParams(query));
  } catch (error) {
    return errorAnswer(error instanceof Problem ? 400 : 500, messageOf(error));
  }
}

function upgradeErrorStatus(request: IncomingMessage, handler: SocketHandler): number | undefined {
  if (!isOurs(request) || request.headers.origin === undefined) return 403;
  if (request.url !== '/live') return 404;
  return handler.full ? 503 : undefined;
}

/** Accepts the page's WebSockets. Returns a function that closes them all. */
function acceptSockets(server: Server, live: NonNullable<PageOptions['live']>): () => void {
  const handler = live.open();
  const sockets = new WebSocketServer({ noServer: true, maxPayload: live.maxMessageBytes, autoPong: false });
  server.on('upgrade', (request, socket, head) => {
    const status = upgradeErrorStatus(request, handler);
    if (status === undefined) {
      sockets.handleUpgrade(request, socket, head, (accepted) => handler.admit(accepted));
    } else {
      socket.on('error', () => socket.destroy());
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
    }
  });
  return () => {
    handler.close();
    for (const socket of sockets.clients) socket.terminate();
  };
}

async function listen(server: Server, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, LOOPBACK), 'listening');
  } catch (error) {
    if (port === undefined) return listen(server, 0);
    throw new InputError(`The bench page cannot use port ${port} (${messageOf(error)}).`, 'Choose another port.');
  }
}

/** Serves one of our pages, to this computer only. */
export async function servePage(options: PageOptions): Promise<PageServer> {
  const site = await buildSite(options.view);
  const policy = options.hasStyleAttributes ? `${POLICY}; style-src-attr 'unsafe-inline'` : POLICY;
  const server = createServer(async (request, response) =>
    send(response.setHeader('content-security-policy', policy), await answer(request, site, options)),
  );
  server.maxConnections = MAX_CONNECTIONS;
  await listen(server, options.port);
  const closeSockets = options.live && acceptSockets(server, options.live);
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`,
    async close() {
      closeSockets?.();
      const closed = new Promise((resolve) => server.close(resolve));
      server.closeAllConnections();
      await closed;
    },
  };
}
