import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Status } from '../src/core/ticket';
import type { Edge } from '../src/vscode/panel/view';
import { useSession } from './session';
import { count, STATUS_NAMES } from './words';

const ROW = ['pending', 'in_progress', 'review', 'confirmed'] as const;
const HEIGHT = 24;
const [ROW_TOP, BLOCKED_TOP] = [26, 72];
/** Below this the drawing is scaled. Above it the text keeps its size, and the arrows grow. */
const NARROWEST = 340;

/** The five states, with the live one filled and the transitions taken drawn solid. */
export function Machine(): VNode {
  const { status, taken, reworks, path, running } = useSession().view.fields;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(NARROWEST);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(Math.max(NARROWEST, frame.current!.clientWidth));
    const observer = new ResizeObserver(measure);
    observer.observe(frame.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  const box = Math.min(104, width * 0.212);
  const centre = (index: number): number => 1 + box / 2 + (index * (width - 2 - box)) / 3;
  const [middle, bottom] = [ROW_TOP + HEIGHT / 2, ROW_TOP + HEIGHT];
  const times = (edge: Edge): number => taken[edge] ?? 0;
  const reopened = times('confirmed>in_progress');

  function arrow(edge: Edge, line: string): VNode {
    const kind = times(edge) > 0 ? 'taken' : 'untaken';
    return <path key={edge} class={`edge ${kind}`} d={line} marker-end={`url(#${kind})`} />;
  }

  function node(state: Status, x: number, top: number): VNode {
    const visited = state === 'pending' || Object.keys(taken).some((edge) => edge.endsWith(state));
    const kind = state === status ? 'live' : visited ? 'visited' : '';
    return (
      <g key={state} class={`state ${state} ${kind}`}>
        <rect x={x - box / 2} y={top} width={box} height={HEIGHT} rx={HEIGHT / 2} />
        <text x={x} y={top + HEIGHT / 2}>
          {STATUS_NAMES[state]}
        </text>
      </g>
    );
  }

  /** Any state may block and come back, so these lines have no direction. */
  function toBlocked(state: Status, index: number): VNode {
    const [x, side] = [centre(index), index < 2 ? -1 : 1];
    const line =
      index === 0 || index === 3
        ? `M${x} ${bottom} V${BLOCKED_TOP + 4} q0 8 ${-side * 8} 8 H${width / 2 + (side * box) / 2}`
        : `M${x} ${bottom} C${x} ${BLOCKED_TOP - 6} ${width / 2 + side * 14} ${bottom + 6} ${width / 2 + side * 14} ${BLOCKED_TOP}`;
    const isTaken = times(`${state}>blocked`) + times(`blocked>${state}`) > 0;
    return <path key={state} class={`edge ${isTaken ? 'taken' : 'untaken'}`} d={line} />;
  }

  const back = (from: number, to: number, top: number): string =>
    `M${from} ${ROW_TOP} V${top + 6} q0 -6 -6 -6 H${to + 6} q-6 0 -6 6 V${ROW_TOP - 1}`;
  const trail = path.items.map((state) => STATUS_NAMES[state]).join(' → ');
  const story = `Now: ${STATUS_NAMES[status]}. ${count(reworks, 'rework')}. Path: ${path.more > 0 ? '… → ' : ''}${trail}.`;
  const top = reopened > 0 ? -18 : 0;

  return (
    <div id="machine" class={running ? 'running' : ''} ref={frame}>
      <svg viewBox={`0 ${top} ${width} ${BLOCKED_TOP + HEIGHT + 2 - top}`} role="img">
        <title>{story}</title>
        {['taken', 'untaken'].map((id) => (
          <marker key={id} id={id} viewBox="0 0 6 6" refX="5" refY="3" orient="auto" {...MARKER}>
            <path class={`head ${id}`} d="M0 0 L6 3 L0 6 Z" />
          </marker>
        ))}
        {ROW.map(toBlocked)}
        {ROW.slice(1).map((state, from) =>
          arrow(
            `${ROW[from]!}>${state}`,
            `M${centre(from) + box / 2} ${middle} H${centre(from + 1) - box / 2 - 2}`,
          ),
        )}
        {arrow('review>in_progress', back(centre(2), centre(1), 9))}
        <text class={reworks > 0 ? 'label taken' : 'label'} x={width / 2} y={9}>
          {reworks > 0 ? `rework ×${reworks}` : 'rework'}
        </text>
        {reopened > 0 && (
          <>
            {arrow('confirmed>in_progress', back(centre(3), centre(1) - 16, -9))}
            <text class="label taken" x={centre(2)} y={-9}>
              reopened ×{reopened}
            </text>
          </>
        )}
        {ROW.map((state, index) => node(state, centre(index), ROW_TOP))}
        {node('blocked', width / 2, BLOCKED_TOP)}
      </svg>
    </div>
  );
}

const MARKER = { markerWidth: 7, markerHeight: 7, markerUnits: 'userSpaceOnUse' };
