/** The shapes that Python sends, and that a figure works with. See core/charts/marks.py. */

export type Numbers = ArrayLike<number>;
export type Pair = [number, number];
/** A NumPy array: flat, in row-major order. */
export type NdArray = Numbers & Iterable<number> & { shape: number[] };

export type Mark = { role?: string; label?: string } & (
  | {
      kind: "line";
      x: Numbers;
      y: Numbers;
      dashed?: boolean;
      dotted?: boolean;
      filled?: boolean;
      width?: number;
    }
  | { kind: "dots"; x: Numbers; y: Numbers; shape?: string; size?: number; opacity?: number }
  | {
      kind: "bars";
      x: Numbers;
      y: Numbers;
      width?: number;
      base?: Numbers | null;
      texts?: string[];
    }
  | {
      kind: "rule";
      x?: number | null;
      y?: number | null;
      text?: string;
      along?: number;
      inline?: boolean;
    }
  | { kind: "arrow"; x: number; y: number; tail?: number[]; text?: string; dashed?: boolean }
  | { kind: "note"; x: number; y: number; text: string; anchor?: string }
);

export interface Axis {
  label: string;
  limits?: number[] | null;
  log?: boolean;
  whole?: boolean;
  names?: string[];
}

export interface Chart {
  kind?: "chart";
  x: Axis;
  y: Axis;
  marks: Mark[];
  title?: string;
  equal?: boolean;
  weight?: number;
  /** No axes: the marks draw their own, as in a view of space. */
  bare?: boolean;
}

export interface Picture {
  kind: "picture";
  pixels: NdArray;
  title: string;
  weight?: number;
}
export interface Heatmap {
  kind: "heatmap";
  values: NdArray;
  limit: number;
  title: string;
  positive: string;
  negative: string;
  stretch?: boolean;
  weight?: number;
}
export interface Cells {
  kind: "cells";
  rows: string[][];
  title: string;
  role?: string;
  lit?: [number, number, string][];
  row_names?: string[];
  column_names?: string[];
  entry_width?: number;
  weight?: number;
}
export type Panel = Chart | Picture | Heatmap | Cells;

/** A setting of the lesson. `set` moves every figure that shares it; `commit` tells Python. */
export interface Setting<T = any> {
  readonly value: T;
  set(value: T): void;
  commit(): void;
}

/** What a figure is built from. `data` is replaced whenever Python sends more. */
export interface Figure<Data = any> {
  data: Data;
  words: Record<string, string>;
  options: Record<string, any>;
  settings: Record<string, Setting>;
  /** States what the figure now shows, for a screen reader. */
  describe(text: string): void;
  /** Asks for `update` in the next frame. */
  redraw(): void;
}

/** A tag, its attributes, and its text or children. */
export type Shape = [string, Record<string, string | number | undefined>, (string | Shape[])?];
