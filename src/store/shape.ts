type Test = (value: unknown) => boolean;

/**
 * A schema for a stored file, as a test for each field. zod is not used since it is slow to load,
 * and every start reads these.
 */
export type Shape<T> = Record<keyof T, Test>;

export const isText: Test = (value) => typeof value === 'string';
export const isBoolean: Test = (value) => typeof value === 'boolean';

export function optional(test: Test): Test {
  return (value) => value === undefined || test(value);
}

export function recordOf(test: Test): Test {
  return (value) =>
    typeof value === 'object' && value !== null && !Array.isArray(value) && Object.values(value).every(test);
}

export function hasShape<T>(data: object, shape: Shape<T>): data is object & T {
  return Object.entries<Test>(shape).every(([key, test]) => test(Reflect.get(data, key)));
}
