# A stand for an open day. Run it with: pixelrig stand examples/stand.yaml --bench
version: 1
title: Open day
# logo: logo.png
language: en # or hu, ro, sr, or the path of a file of words
idleSeconds: 45
turnSeconds: 180
games:
  - { game: dragon, options: { speed: 3 } }
  - { game: mines, options: { level: fit } }
  - pong
  - ./catch.ts
