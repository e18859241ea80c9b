// The daemon's default tolerance for arriving at a goal.

export const TOLERANCE = { position: 0.25, heading: 0.262, trailer_heading: 0.065 };
