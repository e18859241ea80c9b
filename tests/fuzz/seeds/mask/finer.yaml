image: mask.pgm
resolution: 0.5
origin: [1.5, 2.5, -nan]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
