import type { Status } from '../src/core/ticket';
import type { Edge } from '../src/vscode/panel/view';

export const BOX_HEIGHT = 24;

export interface Layout {
  viewBox: string;
  boxWidth: number;
  /** Each state's centre. */
  states: { status: Status; x: number; y: number }[];
  /** Any state may block and come back, so a line to `blocked` stands for both ways. */
  lines: { edges: Edge[]; path: string }[];
  rework: { x: number; y: number };
  reopening: { x: number; y: number };
}

const ROW = ['pending', 'in_progress', 'review', 'confirmed'] as const;
const Y = { reopening: -9, rework: 9, top: 26, row: 38, bottom: 50, blocked: 84 };

/** Four states in a row, the ways back above them, and `blocked` below. */
export function layOut(width: number, isReopened: boolean): Layout {
  const boxWidth = Math.min(104, width * 0.212);
  const [half, middle] = [boxWidth / 2, width / 2];
  const x = (index: number): number => 1 + half + (index * (width - 2 - boxWidth)) / 3;

  const back = (from: number, to: number, y: number): string =>
    `M${from} ${Y.top} V${y + 6} q0 -6 -6 -6 H${to + 6} q-6 0 -6 6 V${Y.top - 1}`;

  function down(index: number): string {
    const side = index < 2 ? -1 : 1;
    const start = `M${x(index)} ${Y.bottom}`;
    if (index === 0 || index === 3) {
      return `${start} V${Y.blocked - 8} q0 8 ${-side * 8} 8 H${middle + side * half}`;
    }
    const [endX, endY] = [middle + side * 14, Y.blocked - BOX_HEIGHT / 2];
    return `${start} C${x(index)} ${endY - 6} ${endX} ${Y.bottom + 6} ${endX} ${endY}`;
  }

  const lines: Layout['lines'] = [];
  ROW.forEach((status, index) => {
    lines.push({ edges: [`${status}>blocked`, `blocked>${status}`], path: down(index) });
    const next = ROW[index + 1];
    const path = `M${x(index) + half} ${Y.row} H${x(index + 1) - half - 2}`;
    if (next) lines.push({ edges: [`${status}>${next}`], path });
  });
  lines.push({ edges: ['review>in_progress'], path: back(x(2), x(1), Y.rework) });
  if (isReopened) {
    lines.push({ edges: ['confirmed>in_progress'], path: back(x(3), x(1) - 16, Y.reopening) });
  }

  const top = (isReopened ? Y.reopening : Y.rework) - 9;
  return {
    viewBox: `0 ${top} ${width} ${Y.blocked + BOX_HEIGHT / 2 + 2 - top}`,
    boxWidth,
    states: [
      ...ROW.map((status, index) => ({ status, x: x(index), y: Y.row })),
      { status: 'blocked', x: middle, y: Y.blocked },
    ],
    lines,
    rework: { x: middle, y: Y.rework },
    reopening: { x: x(2), y: Y.reopening },
  };
}
