import * as tf from "@tensorflow/tfjs-core";
import { type Adam, adamInPlace, type AdamStep, createAdam, type Moments, zeroMoments } from "./adam";
import type { Recipe, Table, TableRows } from "./encoders/encoder";
import { tensorFilledBy } from "./engines/host";
import type { Trainable, Weights } from "./weights";

/** What an optimizer remembers between steps. A weight that has had no gradient has no moments. */
interface OptimizerState {
  steps: number;
  moments: Weights;
}

const momentNames = (name: string) => [`${name}:mean`, `${name}:square`];

/** Trains dense parameters, and the rows of tables that a batch touched. */
export class Optimizer {
  private readonly adams = new Map<tf.Variable, Adam>();
  private readonly tableMoments = new Map<Table, Moments>();
  private steps = 0;

  constructor(
    private readonly model: Trainable,
    private readonly recipe: Pick<Recipe, "weightDecay" | "clipNorm">,
    private readonly rule: "adam" | "sgd" = "adam",
  ) {}

  /** Takes one step down `loss` and returns the value it had. */
  async minimize(loss: () => tf.Scalar, rows: readonly TableRows[], rate: number): Promise<number> {
    const variables = [...this.model.parameters, ...rows].map(({ value }) => value);
    const { value, grads } = tf.variableGrads(loss, variables);
    try {
      const [result] = await value.data();
      if (!Number.isFinite(result)) throw new Error("Training diverged: the loss is no longer a number.");
      const shared = { step: ++this.steps, scale: await this.clipping(Object.values(grads)) };
      for (const { value, rate: factor = 1, decays } of this.model.parameters) {
        const options = { ...shared, rate: rate * factor, weightDecay: decays ? this.recipe.weightDecay : 0 };
        if (grads[value.name]) this.update(value, grads[value.name], options);
      }
      for (const touched of rows) {
        const options = { ...shared, rate, weightDecay: 0 };
        if (grads[touched.value.name]) await this.updateRows(touched, grads[touched.value.name], options);
      }
      return result;
    } finally {
      tf.dispose([value, grads]);
    }
  }

  /** Valid until the next step. */
  async state(): Promise<OptimizerState> {
    const moments: Weights = new Map();
    const keep = (name: string, pair?: Moments) =>
      pair?.forEach((values, i) => moments.set(momentNames(name)[i], values));
    for (const { name, value } of this.model.parameters) keep(name, await this.adams.get(value)?.moments());
    for (const table of this.model.tables) keep(table.name, this.tableMoments.get(table));
    return { steps: this.steps, moments };
  }

  /** For a new optimizer, which takes the arrays over. */
  restore({ steps, moments }: OptimizerState): void {
    const saved = (name: string) => {
      const [mean, square] = momentNames(name).map((key) => moments.get(key));
      return mean && square && ([mean, square] satisfies Moments);
    };
    this.steps = steps;
    for (const { name, value } of this.model.parameters)
      this.adams.set(value, createAdam(value, saved(name)));
    for (const table of this.model.tables)
      this.tableMoments.set(table, saved(table.name) ?? zeroMoments(table.values.length));
  }

  dispose(): void {
    for (const adam of this.adams.values()) adam.dispose();
  }

  private update(value: tf.Variable, gradient: tf.Tensor, options: AdamStep): void {
    if (this.rule === "adam") this.adamOf(value).update(gradient, options);
    else tf.tidy(() => value.assign(tf.sub(value, tf.mul(gradient, options.rate * options.scale))));
  }

  private async clipping(gradients: tf.Tensor[]): Promise<number> {
    if (this.recipe.clipNorm === undefined) return 1;
    const squares = tf.tidy(() => tf.addN(gradients.map((gradient) => tf.sum(tf.square(gradient)))));
    const [sum] = await squares.data();
    squares.dispose();
    return Math.min(1, this.recipe.clipNorm / Math.sqrt(sum));
  }

  private adamOf(value: tf.Variable): Adam {
    const adam = this.adams.get(value) ?? createAdam(value);
    this.adams.set(value, adam);
    return adam;
  }

  private async updateRows({ table, ids }: TableRows, gradient: tf.Tensor, options: AdamStep): Promise<void> {
    const moments = this.tableMoments.get(table) ?? zeroMoments(table.values.length);
    this.tableMoments.set(table, moments);
    const flow = await gradient.data<"float32">();
    ids.forEach((id, row) => {
      const [values, mean, square] = [table.values, ...moments].map((array) => rowAt(array, id, table.width));
      const own = rowAt(flow, row, table.width);
      if (this.rule === "adam") adamInPlace(values, [mean, square], own, options);
      else own.forEach((slope, i) => (values[i] -= options.rate * options.scale * slope));
    });
  }
}

function rowAt(values: Float32Array, row: number, width: number): Float32Array {
  return values.subarray(row * width, (row + 1) * width);
}

/** Copies distinct rows of a table into a variable. */
export function rowsOf(table: Table, ids: Int32Array): TableRows {
  const { width } = table;
  const copy = (values: Float32Array) =>
    ids.forEach((id, row) => values.set(rowAt(table.values, id, width), row * width));
  return { table, ids, value: tf.tidy(() => tf.variable(tensorFilledBy([ids.length, width], copy))) };
}

/** A linear rise over the warm-up, then a linear fall to zero. `done` is the share of training behind us. */
export function scheduled(done: number, warmup: number): number {
  return done < warmup ? done / warmup : (1 - done) / (1 - warmup);
}
