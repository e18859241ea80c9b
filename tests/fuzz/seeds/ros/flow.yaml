{image: "small.pgm", resolution: 1, origin: [0, 0, 0], negate: true, occupied_thresh: 1, free_thresh: 0, mode: raw}
