// Room for the facts that the next writes add.
const HEADROOM_BYTES = 64 * 1024;

/**
 * Lets a file's next bytes reuse the memory of its last but one. Filling fresh memory would be
 * the slowest step of an edit.
 */
export class BufferPool {
  readonly #owned = new WeakSet<ArrayBufferLike>();
  #spare: ArrayBufferLike | undefined;

  concat(parts: readonly Buffer[]): Buffer {
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    const memory =
      this.#spare && this.#spare.byteLength >= length
        ? this.#spare
        : new ArrayBuffer(length + HEADROOM_BYTES);
    this.#spare = undefined;
    this.#owned.add(memory);
    const bytes = Buffer.from(memory, 0, length);
    let at = 0;
    for (const part of parts) at += part.copy(bytes, at);
    return bytes;
  }

  /** Says that `bytes` will never be read again. */
  release(bytes: Buffer): void {
    if (this.#owned.has(bytes.buffer)) this.#spare = bytes.buffer;
  }

  /** Makes `bytes` safe to hand to someone who may keep them. */
  giveAway(bytes: Buffer): Buffer {
    this.#owned.delete(bytes.buffer);
    return bytes;
  }
}
