// The parts of Observable's packages that the engine uses. They ship no types.

declare module "@observablehq/runtime" {
  export interface Observer {
    pending?(): void;
    fulfilled?(value: unknown): void;
    rejected?(error: unknown): void;
  }
  export interface Variable {
    define(
      name: string | null,
      inputs: string[],
      definition: (...values: never[]) => unknown,
    ): this;
    delete(): void;
  }
  export interface Module {
    variable(observer?: Observer): Variable;
    builtin(name: string, value: unknown): void;
  }
  export class Runtime {
    /** Runs what is waiting for the next frame. It is private, so package.json pins the version. */
    _computeNow(): Promise<void>;
    module(): Module;
  }
}

declare module "@observablehq/inspector" {
  export class Inspector {
    constructor(node: Element);
    fulfilled(value: unknown): void;
  }
}

declare module "@observablehq/inputs" {
  export function range(extent?: [number, number], options?: object): HTMLFormElement;
}
