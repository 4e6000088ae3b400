import type { Models } from '../core/ports';
import type { Index } from '../sources/index';
import type { Workspace } from '../sources/workspace';
import type { Host, Update } from './api';
import type { Archive } from './archive';

/** What all the tickets of one workspace share. */
export interface Office extends Pick<Host, 'navigate' | 'outside'> {
  /** The folder that holds the workspace's journals, index and cache. */
  state: string;
  workspace: Workspace;
  index: Index;
  models: Models;
  archive: Archive;
  emit: (update: Update) => void;
}
