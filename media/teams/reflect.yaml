description: Proposes lessons from what went wrong on a closed ticket.
target: ticket
stages:
  - { name: Reflect, kind: reflect, roles: [reflector] }
