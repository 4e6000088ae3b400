import { t } from '@vscode/l10n';
import { prettifyError } from 'zod';
import { BureauError } from '../core/errors';
import type { Models } from '../core/ports';
import type { Index } from '../sources/index';
import { OutsideSettings } from '../sources/outside';
import type { Workspace } from '../sources/workspace';
import type { Host, Update } from './api';
import type { Archive } from './archive';

/** What all the tickets of one workspace share. */
export interface Office extends Pick<Host, 'media' | 'navigate' | 'outside' | 'maySearch'> {
  /** The folder that holds the workspace's journals, index and cache. */
  state: string;
  workspace: Workspace;
  index: Index;
  models: Models;
  archive: Archive;
  emit: (update: Update) => void;
}

/** The user's settings as they are now. `hosts` are more that the user has named. */
export function outsideSettings({ outside }: Office, hosts: string[] = []): OutsideSettings {
  const { data, error } = OutsideSettings.safeParse(outside?.() ?? {});
  if (error) {
    throw new BureauError(
      'setup',
      t`The settings for outside search are wrong. ${prettifyError(error)}`,
      { type: 'open-settings', setting: 'bureau.search' },
    );
  }
  return { ...data, hosts: [...data.hosts, ...hosts] };
}
