import type { WebSocket } from 'ws';

export const MAX_TABS = 32;
const SEND_INTERVAL_MS = 1000 / 30;

/**
 * The most messages that a tab may send.
 * A page sends about a third of this with the stick, the hand and a key all in use.
 */
const MESSAGES_PER_SECOND = 400;
/** WebSocket's close code for a breach of the server's rules (RFC 6455). */
const POLICY_VIOLATION = 1008;

/** What a page says when it has drawn a picture. It is sent no other until then. */
export interface Seen {
  readonly type: 'seen';
}

/** The server's side of a live page: what it shows, and what it does with the page's messages. */
export interface PageSource<Asked> {
  /** What to show now. Each tab is sent only those of its properties that have changed, and none that is undefined. */
  picture(): object;
  /** Parses a message. It gives undefined for anything that the page would not send. */
  read(text: string): Asked | Seen | undefined;
  request(asked: Asked): void;
  /** For a request that holds a control away from its rest, the request that lets it go. */
  lettingGo(asked: Asked): Asked | undefined;
}

function isSeen(message: { readonly type: string }): message is Seen {
  return message.type === 'seen';
}

interface Tab {
  readonly socket: WebSocket;
  /** The JSON of each part of the picture, as this tab last got it. */
  sent: readonly string[];
  /** Whether the tab has drawn the last message, and so may be sent another. */
  ready: boolean;
  /** The rate limit's token bucket: how many messages the tab may still send at once, as of `allowedAtMs`. */
  allowance: number;
  allowedAtMs: number;
}

function withinRate(tab: Tab): boolean {
  const nowMs = performance.now();
  const earned = ((nowMs - tab.allowedAtMs) / 1000) * MESSAGES_PER_SECOND;
  tab.allowance = Math.min(MESSAGES_PER_SECOND, tab.allowance + earned) - 1;
  tab.allowedAtMs = nowMs;
  return tab.allowance >= 0;
}

/**
 * The open tabs. As on the link, one picture is in flight to each and the newest wins, so a tab that is slow, hidden or
 * stalled holds one message and costs no work.
 */
export class Tabs<Asked extends { readonly type: string }> {
  private readonly tabs = new Set<Tab>();
  /** The tab that last moved each control, which springs back when that tab goes. */
  private readonly holders = new Map<string, { readonly tab: Tab; readonly letGo: Asked }>();
  private readonly timer = setInterval(() => this.show(), SEND_INTERVAL_MS);

  constructor(private readonly source: PageSource<Asked>) {}

  get full(): boolean {
    return this.tabs.size >= MAX_TABS;
  }

  admit(socket: WebSocket): void {
    const tab: Tab = { socket, sent: [], ready: true, allowance: MESSAGES_PER_SECOND, allowedAtMs: performance.now() };
    this.tabs.add(tab);
    socket.on('message', (data, binary) => this.hear(tab, binary ? '' : String(data)));
    // ws closes the socket by itself after an error, such as a message that is too long.
    socket.on('error', () => this.forget(tab));
    socket.on('close', () => this.forget(tab));
    socket.on('ping', () => this.expel(tab, 'A page sends no pings.'));
  }

  close(): void {
    clearInterval(this.timer);
    for (const tab of this.tabs) this.forget(tab);
  }

  private hear(tab: Tab, text: string): void {
    if (!this.tabs.has(tab)) return;
    const message = this.source.read(text);
    if (!withinRate(tab)) {
      this.expel(tab, 'Too many messages.');
    } else if (!message) {
      this.expel(tab, 'Not a message of the bench page.');
    } else if (isSeen(message)) {
      tab.ready = true;
    } else {
      const letGo = this.source.lettingGo(message);
      if (letGo) this.holders.set(JSON.stringify(letGo), { tab, letGo });
      this.source.request(message);
    }
  }

  private expel(tab: Tab, reason: string): void {
    this.forget(tab);
    tab.socket.close(POLICY_VIOLATION, reason);
  }

  private forget(tab: Tab): void {
    this.tabs.delete(tab);
    for (const [part, holder] of this.holders) {
      if (holder.tab !== tab) continue;
      this.holders.delete(part);
      this.source.request(holder.letGo);
    }
  }

  private show(): void {
    // `bufferedAmount` guards against a client that says `seen` without reading, which would fill the socket's buffer.
    const waiting = [...this.tabs].filter(({ ready, socket }) => ready && socket.bufferedAmount === 0);
    if (waiting.length === 0) return;
    const parts = Object.entries(this.source.picture())
      .filter(([, part]) => part !== undefined)
      .map(([key, part]) => `"${key}":${JSON.stringify(part)}`);
    // Tabs that keep up all hold the same parts, and so share one message.
    const messages = new Map<Tab['sent'], Buffer>();
    for (const tab of waiting) {
      const { sent } = tab;
      const message = messages.get(sent) ?? Buffer.from(`{${parts.filter((part, i) => part !== sent[i]).join(',')}}`);
      messages.set(sent, message);
      tab.sent = parts;
      if (message.length === '{}'.length) continue;
      tab.ready = false;
      tab.socket.send(message, { binary: false });
    }
  }
}
