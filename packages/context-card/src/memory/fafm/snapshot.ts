import { type BigIntStats, closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";

// Two saves within one tick of a file system's clock get the same times. The coarsest clocks that
// show fractions of a second tick every 16 ms, and the others every 2 s.
const SETTLING_MS = { fine: 100, coarse: 3000 };

const chunk = Buffer.allocUnsafeSlow(256 * 1024);

/** The bytes that a file had, and whether it still has them. */
export class Snapshot {
  #stamp = "";
  /** On our own clock, which a file server's need not agree with. */
  #stampSeenAt = 0;
  /** The bytes were the same a full tick after the stamp was set, so any save since has changed it. */
  #isStampProof = false;

  constructor(readonly bytes: Buffer) {}

  /** With `thorough` it always compares the bytes, as one must before replacing the file. */
  isCurrent(path: string, { thorough = false } = {}): boolean {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    // Only opening it makes a network file system ask the server.
    const descriptor = openSync(path, "r");
    try {
      const stats = fstatSync(descriptor, { bigint: true });
      const isSettled = this.#hasSettled(stats);
      if (this.#isStampProof && !thorough) return true;
      const isSame = Number(stats.size) === this.bytes.length && holds(descriptor, this.bytes);
      this.#isStampProof = isSame && isSettled;
      return isSame;
    } finally {
      closeSync(descriptor);
    }
  }

  // Programs can set a file's mtime back, but not its ctime.
  #hasSettled({ dev, ino, size, mtimeNs, ctimeNs }: BigIntStats): boolean {
    const stamp = [dev, ino, size, mtimeNs, ctimeNs].join();
    if (stamp !== this.#stamp) {
      this.#stamp = stamp;
      this.#stampSeenAt = performance.now();
      this.#isStampProof = false;
    }
    const isCoarse = [mtimeNs, ctimeNs].some((time) => time % 1_000_000_000n === 0n);
    return performance.now() - this.#stampSeenAt > SETTLING_MS[isCoarse ? "coarse" : "fine"];
  }
}

/** Reading a file into new memory costs several times more than comparing it piece by piece. */
function holds(descriptor: number, bytes: Buffer): boolean {
  for (let at = 0; ; ) {
    const length = readSync(descriptor, chunk);
    if (length === 0) return at === bytes.length;
    if (!chunk.subarray(0, length).equals(bytes.subarray(at, at + length))) return false;
    at += length;
  }
}
