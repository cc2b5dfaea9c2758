// The file that the build packs the model into: the header's length, the header, then the body.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { compileKernel, type Kernel, Matrices, type Matrix } from "./matrices.js";

const MAX_ROWS = 1536;

/** Where something lies in the body, in bytes. */
export type Span = [offset: number, length: number];

export interface Header {
  /** multiply.wat, assembled, in base64. */
  kernel: string;
  pieces: string[];
  /** A matrix `name` has its bytes there, and floats under `name.scales`. The rest are floats. */
  tensors: Record<string, Span>;
}

export class ModelFile {
  readonly kernel: Kernel;
  readonly pieces: string[];
  readonly matrices: Matrices;
  readonly #tensors: Header["tensors"];

  constructor(path: URL) {
    const file = openSync(path, "r");
    try {
      const read = (length: number): Buffer => {
        const bytes = Buffer.alloc(length);
        readSync(file, bytes);
        return bytes;
      };
      const length = read(4).readUInt32LE();
      const header: Header = JSON.parse(read(length).toString());
      this.kernel = compileKernel(Buffer.from(header.kernel, "base64"));
      this.pieces = header.pieces;
      this.#tensors = header.tensors;
      this.matrices = new Matrices(this.kernel, fstatSync(file).size - length - 4, MAX_ROWS);
      readSync(file, this.matrices.bytes);
    } finally {
      closeSync(file);
    }
  }

  floats(name: string): Float32Array {
    const [offset, length] = this.#tensors[name] as Span;
    return new Float32Array(this.matrices.bytes.buffer, offset, length / 4);
  }

  matrix(name: string): Matrix {
    const [offset, length] = this.#tensors[name] as Span;
    const scales = this.floats(`${name}.scales`);
    return { offset, columns: length / scales.length, scales };
  }
}
