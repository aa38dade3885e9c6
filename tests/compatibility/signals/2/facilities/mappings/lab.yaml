version: 1
dictionary: 4.1.1
mappings:
  - signal: \demo::ip
    imas: magnetics/ip[0]/data
    units: A
    shots: 5-
