environment:
  min: [-1, 2]
  max: [4, 6]
  obstacles:
    - {type: box, center: [1, 3], size: &size [0.5, 1]}
    - type: box
      center: [2, 5]
      size: *size
robots:
  - type: car1_v0
    start: [0, 4, 0.1, 0.2]
    goal: [3, 4, 1, 1.5]
  - type: unicycle1_v0
    start: [0, 5, 0]
    goal: [3, 3, -1]
