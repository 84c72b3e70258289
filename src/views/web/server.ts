// All of a page's contact with pixelrig. A shared file has src/share/in-page/server.ts in this file's place.

export interface Listener {
  /** Gets the parts of the picture that have changed. */
  onPicture(changed: object): void;
  onClose(): void;
}

/** Opens the live connection, and returns the function that sends on it. */
export function connect({ onPicture, onClose }: Listener): (message: unknown) => void {
  const socket = new WebSocket(`ws://${location.host}/live`);
  socket.onmessage = ({ data }) => onPicture(JSON.parse(data));
  socket.onclose = onClose;
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}

export function fetchRecording(): Promise<Response> {
  return fetch('/recording');
}
