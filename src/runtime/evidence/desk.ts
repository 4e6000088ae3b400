import { t } from '@vscode/l10n';
import { BureauError } from '../../core/errors';
import { flatten, type Flat } from '../../core/freshness';
import type { Order, Ticket } from '../../core/ticket';
import { openOutside } from '../../sources/outside';
import { storedText } from '../../sources/texts';
import type { Runtime } from '../api';
import { outsideSettings, type Office } from '../office';
import { blankOrder, orderFor } from '../order';
import { checkEvidence, type CheckedClaim } from './check';
import { oncePerPath, openLibrary, type Library } from './library';
import { mendings, staleClaims } from './upkeep';

/** The runtime's operations on the record of evidence. */
export function evidenceDesk(
  office: Office,
  open: (order: Order) => Promise<Ticket>,
): Pick<Runtime, 'check' | 'mend' | 'refresh'> {
  async function check(
    paths: string[],
    web = false,
    library: Library = openLibrary(office),
  ): Promise<CheckedClaim[]> {
    const missing = paths.find((path) => !office.workspace.kindOf(path));
    if (missing) throw new BureauError('usage', t`There is no file or folder named ${missing}.`);
    if (!web) return checkEvidence(office, library, paths);

    const outside = openOutside(outsideSettings(office), office.state);
    async function fetchPage(url: string): Promise<Flat | undefined> {
      const [passage] = (await outside.read(url, url, AbortSignal.timeout(60_000))).passages;
      const text = passage && storedText(office.state, passage.hash);
      return text ? flatten(url, text, true) : undefined;
    }
    const readPage = oncePerPath((url) => fetchPage(url).catch(() => undefined));
    try {
      return await checkEvidence(office, library, paths, readPage);
    } finally {
      outside.dispose();
    }
  }

  return {
    check: (paths, options) => check(paths, options?.web),

    async mend(paths) {
      const prepared = await mendings(office, await check(paths));
      if (prepared.length === 0) throw new BureauError('usage', t`No link needs mending.`);
      const team = { name: 'mend', description: '', target: 'files' as const, stages: [] };
      return open({
        ...blankOrder(),
        objective: t`Mend the links to sources that have moved`,
        teams: [team],
        prepared,
      });
    },

    async refresh(paths, { web, budget } = {}) {
      const library = openLibrary(office);
      const stale = await staleClaims(library, await check(paths, web, library));
      if (stale.length === 0) throw new BureauError('usage', t`No claim is stale.`);
      const files = [...new Set(stale.map(({ path }) => path))].map((path) => ({ path }));
      return open(
        await orderFor(
          {
            objective: t`Bring the stale claims up to date with their sources`,
            team: 'refresh',
            files,
            budget,
          },
          office,
          { stale },
        ),
      );
    },
  };
}
