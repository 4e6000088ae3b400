import { t } from '@vscode/l10n';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { count } from '../src/text/count';
import type { EditRow } from '../src/vscode/panel/view';
import { CitedText } from './citation';
import { Icon, type IconProps } from './icon';
import { Replacement } from './replacement';
import { More, Section } from './section';
import { useSession } from './session';
import { Button } from './toolkit';
import { dotted, sizeOf } from './words';

const DECISIONS: Record<EditRow['status'], IconProps> = {
  pending: { name: 'edit', tone: 'info', label: t`Pending` },
  accepted: { name: 'check', tone: 'good', label: t`Accepted` },
  rejected: { name: 'discard', tone: 'quiet', label: t`Rejected` },
};

/** What the writer is producing now, and what it has produced. */
export function Draft(): VNode | null {
  const { view, command } = useSession();
  const { document, edits, proposal, running } = view.fields;
  const streams = Object.entries(view.streams);
  const changes = sizeOf(edits);
  if (streams.length === 0 && !document && changes === 0) return null;

  const summary = dotted(
    document && `${document.path} · ${count(document.words, 'word')}`,
    changes > 0 && count(changes, 'change'),
    streams.length > 0 && t`being written`,
  );
  const open = !running && proposal.pending > 0 && (
    <Button appearance="icon" label={t`Open in Diff`} onClick={() => command('openProposal')}>
      <Icon name="diff" />
    </Button>
  );
  return (
    <Section id="draft" title={t`Draft`} summary={summary} action={open}>
      {streams.map(([step, text]) => (
        <Stream key={step} text={text} />
      ))}
      {document && (
        <div class="paper" role="group" aria-label={t`Draft text`} tabIndex={0}>
          <Prose text={document.text} />
        </div>
      )}
      {changes > 0 && <Edits rows={edits.items} icon="file" />}
      <More count={edits.more} where="proposal" />
    </Section>
  );
}

/** Changes to the shared facts and the lessons: in the proposal, but no part of the draft. */
export function Records(): VNode | null {
  const { records, document, edits, atRest } = useSession().view.fields;
  if (records.items.length === 0) return null;
  const hasDraft = document !== null || edits.items.length > 0;
  const summary = count(sizeOf(records), 'change');
  return (
    <Section
      id="records"
      title={t`Bureau’s Own Files`}
      summary={summary}
      folded={hasDraft || !atRest}
    >
      <p class="quiet">{t`Bureau keeps these for later tickets. They change only if you accept.`}</p>
      <Edits rows={records.items} icon="database" />
      <More count={records.more} where="proposal" />
    </Section>
  );
}

/** Follows the newest words, unless the user has scrolled back to read. */
function Stream({ text }: { text: string }): VNode {
  const paper = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) paper.current!.scrollTop = paper.current!.scrollHeight;
  }, [text]);
  function noteScroll(): void {
    const { scrollHeight, scrollTop, clientHeight } = paper.current!;
    follows.current = scrollHeight - scrollTop - clientHeight < 24;
  }
  return (
    <div
      class="paper streaming"
      role="group"
      aria-label={t`Text being written`}
      tabIndex={0}
      ref={paper}
      onScroll={noteScroll}
    >
      <Prose text={text} />
    </div>
  );
}

function Prose({ text }: { text: string }): VNode {
  const paragraphs = text.trim().split(/\n{2,}/);
  return (
    <>
      {paragraphs.map((paragraph, index) => (
        <p key={index} dir="auto" class={/^#{1,6} .*$/.test(paragraph) ? 'heading' : ''}>
          <CitedText text={paragraph} />
        </p>
      ))}
    </>
  );
}

function Edits({ rows, icon }: { rows: EditRow[]; icon: string }): VNode {
  const isCode = useSession().view.fields.target === 'change';
  const paths = [...new Set(rows.map(({ path }) => path))];
  return (
    <>
      {paths.map((path) => (
        <div key={path}>
          <h3 class="row">
            <Icon name={icon} /> {path}
          </h3>
          <ul class="edits">
            {rows
              .filter((row) => row.path === path)
              .map(({ id, status, before, text, reason }) => (
                <li key={id} class="row">
                  <Icon {...DECISIONS[status]} />
                  <div>
                    <p>{reason}</p>
                    <blockquote class={isCode ? 'code' : ''}>
                      <Replacement
                        before={before}
                        after={before ? text : text.replace(/^\n+/, '')}
                      />
                    </blockquote>
                  </div>
                </li>
              ))}
          </ul>
        </div>
      ))}
    </>
  );
}
