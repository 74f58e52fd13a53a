import { orNothing } from '../error';

/** A value that a CLI printed. Whatever is missing, or not of the type asked for, reads as undefined. */
export class Json {
  constructor(private readonly value: unknown) {}

  /** The object that `text` spells, if it does. */
  static parse(text: string): Json | undefined {
    const source = text.trimStart();
    return source.startsWith('{') ? orNothing(() => new Json(JSON.parse(source))) : undefined;
  }

  /** `path` is keys joined by dots. */
  at(path: string): Json {
    return new Json(
      path.split('.').reduce((value, key) => (isObject(value) ? value[key] : undefined), this.value),
    );
  }

  has(path: string): boolean {
    return (this.at(path).value ?? undefined) !== undefined;
  }

  text(path?: string): string | undefined {
    const { value } = path === undefined ? this : this.at(path);
    return typeof value === 'string' ? value : undefined;
  }

  flag(path: string): boolean | undefined {
    const { value } = this.at(path);
    return typeof value === 'boolean' ? value : undefined;
  }

  /** A count, price, status or time: never negative. */
  number(path: string): number | undefined {
    const { value } = this.at(path);
    return typeof value === 'number' && Number.isFinite(value) && value >= 0 ? value : undefined;
  }

  /** The sum of those numbers that are there. */
  sum(...paths: string[]): number | undefined {
    const numbers = paths.flatMap((path) => this.number(path) ?? []);
    return numbers.length > 0 ? numbers.reduce((a, b) => a + b) : undefined;
  }

  list(path: string): Json[] {
    const { value } = this.at(path);
    return Array.isArray(value) ? value.map((item) => new Json(item)) : [];
  }

  entries(path: string): [string, Json][] {
    const { value } = this.at(path);
    return isObject(value) ? Object.entries(value).map(([key, item]) => [key, new Json(item)]) : [];
  }
}

function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
