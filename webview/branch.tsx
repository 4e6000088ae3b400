import { t } from '@vscode/l10n';
import type { ComponentChildren, VNode } from 'preact';
import { count } from '../src/text/count';
import type { BranchRow, Some } from '../src/vscode/panel/view';
import { Citation } from './citation';
import { Icon } from './icon';
import { More, type Elsewhere } from './section';
import { useSession } from './session';
import { dotted, whole } from './words';

/** What one branch sent out, what came back, and what it kept. */
export function BranchDetail({ branch }: { branch: BranchRow }): VNode {
  const { state, contribution, evidence, searches, setAside } = branch;
  const { closed } = useSession().view.fields;
  return (
    <>
      {contribution && <p>{contribution}</p>}
      {state === 'done' && !closed && evidence.items.length === 0 && (
        <p>{t`This branch found no evidence. Say where to look in the box below.`}</p>
      )}
      <Part title={t`Evidence`} list={evidence} rest="brief">
        {({ id, source, quote }) => (
          <>
            <p class="quiet">
              {id !== null && <Citation id={id} />} {source}
            </p>
            <blockquote>{quote}</blockquote>
          </>
        )}
      </Part>
      <Part title={t`Queries`} list={searches} rest="export">
        {({ service, query, results, fresh }) => (
          <p>
            <code>{query}</code>{' '}
            <span class="aside">
              {dotted(service, count(results, 'result'), fresh < results && t`${whole(fresh)} new`)}
            </span>
          </p>
        )}
      </Part>
      {searches.items.length === 0 && <p class="quiet">{t`No query has been recorded.`}</p>}
      <Part title={t`Set aside by screening`} list={setAside} rest="export">
        {({ source, reason }) => (
          <div class="row">
            <Icon name="shield" tone="warn" />
            <p>
              {source} <span class="aside">{reason}</span>
            </p>
          </div>
        )}
      </Part>
    </>
  );
}

interface PartProps<T> {
  title: string;
  list: Some<T>;
  rest: Elsewhere;
  children: (item: T) => ComponentChildren;
}

function Part<T>({ title, list, rest, children }: PartProps<T>): VNode | null {
  if (list.items.length === 0) return null;
  return (
    <div>
      <h3 class="minor">{title}</h3>
      <ul>
        {list.items.map((item, index) => (
          <li key={index}>{children(item)}</li>
        ))}
      </ul>
      <More count={list.more} where={rest} />
    </div>
  );
}
