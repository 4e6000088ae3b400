// A thread starts with no translations. The editor leaves its own in the environment data, which
// every thread inherits. Import this first: other modules translate their constants as they load.
import { getEnvironmentData } from 'node:worker_threads';
import { config, type l10nJsonFormat } from '@vscode/l10n';
import { hashOf } from '../../text/hash';

const contents = (getEnvironmentData('bureau.translations') ?? {}) as l10nJsonFormat;
config({ contents });

/** Tells this thread's translations from any others, in a number that SQLite's header can hold. */
export const LANGUAGE = parseInt(hashOf(JSON.stringify(contents)).slice(0, 7), 16);
