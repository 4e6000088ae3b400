/** The scheme of the right side of a proposal's diff. */
export const PROPOSAL_SCHEME = 'bureau-proposal';

/** The key in `workspaceState` that is true while the workspace has tickets. */
export const IN_USE = 'inUse';
