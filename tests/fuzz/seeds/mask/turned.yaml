image: mask.pgm
mode: scale
resolution: 2
origin: [0, 1, 0.3]
negate: 1
occupied_thresh: 1
free_thresh: 0
