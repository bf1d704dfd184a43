// A query's result, flattened for the trip from the worker. A long listing is tens of thousands of
// small objects of a few shapes, and `postMessage` alone takes longer to copy them than the compiler
// took to make them. Here each shape is sent once, and the objects as one array of numbers.

export interface Packed {
  /** Each value is a tag, with a number in the bits above it. Its parts, if any, follow it. */
  readonly codes: Int32Array;
  /** The keys of each shape of object. */
  readonly shapes: readonly (readonly string[])[];
  /** The long strings, end to end. */
  readonly text: string;
  /** What is left to `postMessage`: words, fractions, maps, typed arrays and the like. */
  readonly atoms: readonly unknown[];
}

// The tags, and what the number beside each one is.
const INTEGER = 0; // Itself.
const ATOM = 1; // An index into `atoms`.
const TEXT = 2; // Its length.
const ARRAY = 3; // Its length.
const OBJECT = 4; // An index into `shapes`.
const AGAIN = 5; // Which of the arrays and objects so far it is.
const TAG_BITS = 3;

/** A longer string seldom comes twice, so it is not looked up. */
const LONGEST_WORD = 12;

/** A node in a tree of keys. The path to it is the keys of a shape. */
interface Shape {
  readonly key: string;
  readonly longer: Map<string, Shape>;
  /** Of those, the last one taken. It is nearly always the next one too. */
  likely: Shape | null;
  number: number | null;
}

/**
 * What stands in the value twice is still one thing after `unpack`, except for an object with no
 * other inside it. Those are most of them, and to remember each would double the time. What an
 * atom such as a map holds is copied apart from the rest, and an array keeps only its items.
 */
export function pack(root: unknown): Packed {
  let codes: Int32Array = new Int32Array(1024);
  let length = 0;
  let containers = 0;
  const shapes: string[][] = [];
  const texts: string[] = [];
  const atoms: unknown[] = [];
  const atomIndices = new Map<unknown, number>();
  const containerCodes = new Map<object, number>();
  const noKeys = newShape("");

  function write(value: unknown): void {
    if (length === codes.length) codes = doubled(codes);
    const at = length++;
    // Writing the parts may replace `codes`, so that comes first.
    const written = typeof value === "object" && value ? writeParts(value) : plainCode(value);
    codes[at] = written;
  }

  function writeParts(value: object): number {
    const known = containerCodes.get(value);
    if (known !== undefined) return known;
    if (value.constructor === Object) return writeObject(value as Record<string, unknown>);
    if (!Array.isArray(value)) return plainCode(value);
    containerCodes.set(value, code(AGAIN, containers++));
    for (let i = 0; i < value.length; i++) write(value[i]);
    return code(ARRAY, value.length);
  }

  function writeObject(object: Record<string, unknown>): number {
    const again = code(AGAIN, containers++);
    let shape = noKeys;
    let isRemembered = false;
    for (const key in object) {
      const part = object[key];
      if (!isRemembered && typeof part === "object" && part) {
        containerCodes.set(object, again);
        isRemembered = true;
      }
      shape = shape.likely?.key === key ? shape.likely : extended(shape, key);
      write(part);
    }
    shape.number ??= shapes.push(Object.keys(object)) - 1;
    return code(OBJECT, shape.number);
  }

  function plainCode(value: unknown): number {
    if (typeof value === "number" && fitsBesideTag(value)) return code(INTEGER, value);
    if (typeof value === "string" && value.length > LONGEST_WORD) {
      texts.push(value);
      return code(TEXT, value.length);
    }
    const index = atomIndices.get(value) ?? atoms.push(value) - 1;
    if (index === atomIndices.size) atomIndices.set(value, index);
    return code(ATOM, index);
  }

  write(root);
  return { codes: codes.slice(0, length), shapes, text: texts.join(""), atoms };
}

function doubled(codes: Int32Array): Int32Array {
  const longer = new Int32Array(2 * codes.length);
  longer.set(codes);
  return longer;
}

function fitsBesideTag(number: number): boolean {
  return (number << TAG_BITS) >> TAG_BITS === number && !Object.is(number, -0);
}

function newShape(key: string): Shape {
  return { key, longer: new Map(), likely: null, number: null };
}

function extended(shape: Shape, key: string): Shape {
  shape.likely = shape.longer.get(key) ?? newShape(key);
  shape.longer.set(key, shape.likely);
  return shape.likely;
}

function code(tag: number, number: number): number {
  return (number << TAG_BITS) | tag;
}

export function unpack({ codes, shapes, text, atoms }: Packed): unknown {
  const readers = shapes.map(readerOf);
  const containers: unknown[] = [];
  let at = 0;
  let textAt = 0;

  function read(): unknown {
    const tag = codes[at] & ((1 << TAG_BITS) - 1);
    const number = codes[at++] >> TAG_BITS;
    if (tag === INTEGER) return number;
    if (tag === ATOM) return atoms[number];
    if (tag === AGAIN) return containers[number];
    if (tag === TEXT) {
      textAt += number;
      return text.slice(textAt - number, textAt);
    }
    if (tag === ARRAY) {
      const array = new Array<unknown>(number);
      containers.push(array);
      for (let i = 0; i < number; i++) array[i] = read();
      return array;
    }
    return readers[number](read, containers);
  }

  return read();
}

type Reader = (read: () => unknown, containers: unknown[]) => object;

/** Code of its own for each shape is four times as quick as a loop over the keys. */
function readerOf(keys: readonly string[]): Reader {
  const quoted = keys.map((key) => JSON.stringify(key));
  // In a literal, `__proto__` is an ordinary key only between brackets.
  const blanks = quoted.map((key) => (key === '"__proto__"' ? `[${key}]: null` : `${key}: null`));
  const body = `
    const object = { ${blanks.join()} };
    containers.push(object);
    ${quoted.map((key) => `object[${key}] = read();`).join("")}
    return object;`;
  return new Function("read", "containers", body) as Reader;
}
