// The small steps of a transformer. The loops are indexed, which is several times quicker here.
const NORM_EPSILON = 1e-6;

/** Adds `other` times `factor` to `sum`, in place. */
export function add(sum: Float32Array, other: Float32Array, factor = 1): Float32Array {
  for (let at = 0; at < sum.length; at++) (sum[at] as number) += factor * (other[at] as number);
  return sum;
}

function dot(one: Float32Array, other: Float32Array): number {
  let sum = 0;
  for (let at = 0; at < one.length; at++) sum += (one[at] as number) * (other[at] as number);
  return sum;
}

export const mean = (vectors: readonly Float32Array[]): Float32Array =>
  vectors.reduce(
    (sum, vector) => add(sum, vector, 1 / vectors.length),
    new Float32Array(vectors[0]?.length ?? 0),
  );

export const unit = (vector: Float32Array): Float32Array =>
  add(new Float32Array(vector.length), vector, 1 / Math.sqrt(dot(vector, vector)));

/** Sets negative numbers to 0, in place. */
export function relu(vector: Float32Array): Float32Array {
  for (let at = 0; at < vector.length; at++) {
    const value = vector[at] as number;
    // Branch-free, since a branch here would be mispredicted half of the time.
    vector[at] = (value + Math.abs(value)) / 2;
  }
  return vector;
}

/** Layer normalisation, without its bias. */
export function layerNorm(vector: Float32Array, gain: Float32Array): Float32Array {
  const { length } = vector;
  let sum = 0;
  for (let at = 0; at < length; at++) sum += vector[at] as number;
  const average = sum / length;
  const factor = 1 / Math.sqrt(dot(vector, vector) / length - average ** 2 + NORM_EPSILON);
  const normal = new Float32Array(length);
  for (let at = 0; at < length; at++)
    normal[at] = ((vector[at] as number) - average) * factor * (gain[at] as number);
  return normal;
}

/** Self-attention. Each of `projected` is a query, a key and a value, one after another. */
export function attend(projected: readonly Float32Array[], heads: number): Float32Array[] {
  const width = (projected[0]?.length ?? 0) / 3;
  const size = width / heads;
  const results = projected.map(() => new Float32Array(width));
  for (let start = 0; start < width; start += size) {
    const part = (offset: number): Float32Array[] =>
      projected.map((vector) => vector.subarray(offset + start, offset + start + size));
    const [keys, values] = [part(width), part(2 * width)];
    part(0).forEach((query, index) => {
      const logits = keys.map((key) => dot(query, key) / Math.sqrt(size));
      const largest = Math.max(...logits);
      const weights = logits.map((logit) => Math.exp(logit - largest));
      const total = weights.reduce((sum, weight) => sum + weight);
      const result = (results[index] as Float32Array).subarray(start, start + size);
      weights.forEach((weight, other) => {
        add(result, values[other] as Float32Array, weight / total);
      });
    });
  }
  return results;
}
