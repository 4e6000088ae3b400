description: Reviews a change to code, and verifies what it finds.
target: change
stages:
  - { name: Fix, kind: write, roles: [fixer], when: requested }
  - { name: Review, kind: review, roles: [correctness, security, tests, design], each: group }
  - { name: Verify, kind: verify, roles: [verifier] }
