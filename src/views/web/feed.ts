import type { Intent } from '../../core/intent.ts';
import type { PageMessage, Picture } from './picture.ts';
import { connect } from './server.ts';

const RETRY_MS = 500;

/**
 * The page's WebSocket to pixelrig, which is reopened whenever it closes. Other pages use it with message types of
 * their own.
 */
export class Feed<Shown = Picture, Asked = never> {
  /** undefined while there is no connection. */
  picture: Shown | undefined;
  send: (message: PageMessage | Asked) => void;

  constructor(private readonly onPicture: (picture: Shown | undefined) => void) {
    this.send = this.connect();
  }

  intend(...intents: readonly Intent[]): void {
    for (const intent of intents) this.send({ type: 'intent', intent });
  }

  private connect(): (message: unknown) => void {
    return connect({
      onPicture: (changed) => {
        this.picture = { ...this.picture, ...changed } as Shown;
        // A hidden tab gets no animation frames, so it stops asking for pictures.
        requestAnimationFrame(() => {
          this.send({ type: 'seen' });
          this.onPicture(this.picture);
        });
      },
      onClose: () => {
        this.picture = undefined;
        this.onPicture(undefined);
        setTimeout(() => {
          this.send = this.connect();
        }, RETRY_MS);
      },
    });
  }
}
