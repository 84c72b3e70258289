// Tutorials from before johnny-five 2 write `five.Led(13)`. That release made its constructors classes, which need `new`.

type Class = new (...args: unknown[]) => object;

function isClass(value: unknown): value is Class {
  return typeof value === 'function' && Function.prototype.toString.call(value).startsWith('class');
}

/** Lets each class that `five` exports, and each on one of those such as `Led.RGB`, be called without `new`. */
export function makeNewOptional(five: Record<string, unknown>, onCall: (name: string) => void): void {
  const proxies = new Map<Class, Class>();
  function callable(value: unknown, name: string): unknown {
    if (!isClass(value)) return value;
    const proxy =
      proxies.get(value) ??
      new Proxy(value, {
        get: (target, key, self) => callable(Reflect.get(target, key, self), `${name}.${String(key)}`),
        apply(target, self, args) {
          // An old-style subclass calls its parent so, and a new object would be of no use to it.
          if (self instanceof target) return Reflect.apply(target, self, args);
          onCall(name);
          return new target(...args);
        },
      });
    proxies.set(value, proxy);
    return proxy;
  }
  for (const [name, value] of Object.entries(five)) five[name] = callable(value, name);
}
