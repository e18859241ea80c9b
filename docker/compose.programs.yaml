# Laid over compose.yaml, this lets the main daemon isolate students' programs. docs/isolation.md has the reasons.
services:
  main:
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
    mem_limit: ${PADDOCK_MEMORY:-8g}
    # The processes of a grader that is killed need a parent that waits for them.
    init: true
