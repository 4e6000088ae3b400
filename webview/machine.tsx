import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Status } from '../src/core/ticket';
import { count } from '../src/text/count';
import type { Fields } from '../src/vscode/panel/view';
import { BOX_HEIGHT, layOut } from './layout';
import { useSession } from './session';
import { STATUS_NAMES } from './words';

/** Below this the drawing is scaled. Above it the text keeps its size, and the arrows grow. */
const NARROWEST = 340;

const ARROWHEAD = {
  viewBox: '0 0 6 6',
  refX: 5,
  refY: 3,
  orient: 'auto',
  markerWidth: 7,
  markerHeight: 7,
  markerUnits: 'userSpaceOnUse',
};

/** The five states, with the live one filled and the transitions taken drawn solid. */
export function Machine(): VNode {
  const { fields } = useSession().view;
  const { taken, reworks } = fields;
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(NARROWEST);
  useLayoutEffect(() => {
    const measure = (): void => setWidth(Math.max(NARROWEST, frame.current!.clientWidth));
    const observer = new ResizeObserver(measure);
    observer.observe(frame.current!);
    measure();
    return () => observer.disconnect();
  }, []);

  const reopened = taken['confirmed>in_progress'] ?? 0;
  // A passed review leads back to work too, when the team has another stage.
  const isOnward = reworks === 0 && 'review>in_progress' in taken;
  const { viewBox, boxWidth, states, lines, rework, reopening } = layOut(width, reopened > 0);
  return (
    <div id="machine" ref={frame}>
      <svg viewBox={viewBox} role="img">
        <title>{storyOf(fields)}</title>
        {['taken', 'untaken'].map((kind) => (
          <marker key={kind} id={kind} {...ARROWHEAD}>
            <path class={`head ${kind}`} d="M0 0 L6 3 L0 6 Z" />
          </marker>
        ))}
        {lines.map(({ edges, path }) => {
          const kind = edges.some((edge) => taken[edge]) ? 'taken' : 'untaken';
          const head = edges.length === 1 ? `url(#${kind})` : undefined;
          return <path key={edges[0]} class={`edge ${kind}`} d={path} marker-end={head} />;
        })}
        <Label {...rework} name={isOnward ? t`next stage` : t`rework`} times={reworks} />
        {reopened > 0 && <Label {...reopening} name={t`reopened`} times={reopened} />}
        {states.map(({ status, x, y }) => (
          <g key={status} class={`state ${status} ${lookOf(status, fields)}`}>
            <Box x={x} y={y} width={boxWidth} text={STATUS_NAMES[status]} />
          </g>
        ))}
      </svg>
    </div>
  );
}

interface Point {
  x: number;
  y: number;
}

function Label({ x, y, name, times }: Point & { name: string; times: number }): VNode {
  return (
    <text class={times > 0 ? 'label taken' : 'label'} x={x} y={y}>
      {times > 0 ? `${name} ×${times}` : name}
    </text>
  );
}

function Box({ x, y, width, text }: Point & { width: number; text: string }): VNode {
  const half = BOX_HEIGHT / 2;
  return (
    <>
      <rect x={x - width / 2} y={y - half} width={width} height={BOX_HEIGHT} rx={half} />
      <text x={x} y={y}>
        {text}
      </text>
    </>
  );
}

function lookOf(state: Status, { status, taken }: Fields): string {
  if (state === status) return 'live';
  return Object.keys(taken).some((edge) => edge.startsWith(state)) ? 'visited' : '';
}

/** The drawing in words, for a screen reader and the tooltip. */
function storyOf({ status, reworks, path }: Fields): string {
  const trail = [...(path.more > 0 ? ['…'] : []), ...path.items.map((each) => STATUS_NAMES[each])];
  return t`Now: ${STATUS_NAMES[status]}. ${count(reworks, 'rework')}. Path: ${trail.join(' → ')}.`;
}
