import type { Intent } from '../../core/intent.ts';
import type { PageMessage, Picture } from './picture.ts';

const RETRY_MS = 500;

/**
 * The page's WebSocket to pixelrig, which is reopened whenever it closes. Other pages use it with message types of
 * their own.
 */
export class Feed<Shown = Picture, Asked = never> {
  /** undefined while there is no connection. */
  picture: Shown | undefined;
  private socket: WebSocket | undefined;

  constructor(private readonly onPicture: (picture: Shown | undefined) => void) {
    this.connect();
  }

  send(message: PageMessage | Asked): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  intend(...intents: readonly Intent[]): void {
    for (const intent of intents) this.send({ type: 'intent', intent });
  }

  private connect(): void {
    this.socket = new WebSocket(`ws://${location.host}/live`);
    this.socket.onmessage = ({ data }) => {
      this.picture = { ...this.picture, ...JSON.parse(data) };
      // A hidden tab gets no animation frames, so it stops asking for pictures.
      requestAnimationFrame(() => {
        this.send({ type: 'seen' });
        this.onPicture(this.picture);
      });
    };
    this.socket.onclose = () => {
      this.picture = undefined;
      this.onPicture(undefined);
      setTimeout(() => this.connect(), RETRY_MS);
    };
  }
}
