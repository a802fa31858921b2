differentia: 2
name: Hypothyroidism
description: Whether a patient is hypothyroid, from four lab values and treatment.
notice: For research and teaching only. It was learned from one laboratory's referrals.
target: Hypothyroidism
sources:
  Garvan:
    kind: data
    citation: Learned from 3,163 patients of the Garvan Institute, Sydney (Quinlan, 1987; UCI).
variables:
  Hypothyroidism:
    states: [absent, present]
    source: Garvan
    prior: {absent: 0.9521, present: 0.04788}
    weight: 3164
  On thyroxine:
    role: history
    states: ['no', 'yes']
    source: Garvan
    prior: {'no': 0.8541, 'yes': 0.1459}
    weight: 3164
  TSH:
    kind: measurement
    aliases: [Thyroid-stimulating hormone]
    role: test
    unit: mIU/L
    plausible: '[0, 20000]'
    family: power
    power: 0
    pivot: 0.2
    parents: [Hypothyroidism, On thyroxine, FTI, TT4]
    source: Garvan
    partitions:
    - given: {On thyroxine: 'no'}
      sets:
      - diseases: [absent]
        p: {mean: 4.592, sd: 1.271, slopes: {FTI: -0.502, TT4: -0.1684}}
        weight: 2137
      - diseases: [present]
        p: {mean: 6.428, sd: 1.045, slopes: {FTI: -1.394, TT4: -0.0581}}
        weight: 137
    - given: {On thyroxine: 'yes'}
      sets:
      - diseases: [absent]
        p: {mean: 6.807, sd: 1.309, slopes: {FTI: -4.466, TT4: 0.0108}}
        weight: 409
      - diseases: [present]
        p: {mean: 7.127, sd: 1.066, slopes: {FTI: -3.173, TT4: -0.0266}}
        weight: 15
  T3:
    kind: measurement
    aliases: [Triiodothyronine]
    role: test
    unit: nmol/L
    plausible: '[0, 60]'
    family: power
    power: 0.25
    pivot: 0.6
    parents: [On thyroxine, FTI, TSH, TT4]
    source: Garvan
    table:
    - {given: {On thyroxine: 'no'}, p: {mean: -0.922, sd: 0.414, slopes: {FTI: -0.6041, TSH: 0.0159, TT4: 0.21882}}, weight: 2182}
    - {given: {On thyroxine: 'yes'}, p: {mean: -0.404, sd: 0.3319, slopes: {FTI: -1.3507, TSH: -0.047, TT4: 0.24305}}, weight: 285}
  TT4:
    kind: measurement
    aliases: [Total thyroxine]
    role: test
    unit: nmol/L
    plausible: '[0, 2000]'
    family: power
    power: 0.25
    pivot: 0.2
    parents: [Hypothyroidism, On thyroxine]
    source: Garvan
    partitions:
    - given: {On thyroxine: 'no'}
      sets:
      - diseases: [absent]
        p: {mean: 15.107, sd: 1.662}
        weight: 2335
      - diseases: [present]
        p: {mean: 9.73, sd: 2.861}
        weight: 138
    - given: {On thyroxine: 'yes'}
      sets:
      - diseases: [absent]
        p: {mean: 16.183, sd: 1.693}
        weight: 430
      - diseases: [present]
        p: {mean: 10.82, sd: 3.835}
        weight: 15
  FTI:
    kind: measurement
    aliases: [Free thyroxine index]
    role: test
    plausible: '[0, 8000]'
    family: power
    power: 0
    pivot: 50
    parents: [Hypothyroidism, TT4]
    source: Garvan
    partitions:
    - sets:
      - diseases: [absent]
        p: {mean: -0.434, sd: 0.1635, slopes: {TT4: 0.10616}}
        weight: 2764
      - diseases: [present]
        p: {mean: -0.4206, sd: 0.08377, slopes: {TT4: 0.092}}
        weight: 152
provenance:
- method: search
  cases: 3163
  arcs:
    Hypothyroidism: []
    On thyroxine: []
    TSH: [Hypothyroidism, On thyroxine, FTI, TT4]
    T3: [On thyroxine, FTI, TSH, TT4]
    TT4: [Hypothyroidism, On thyroxine]
    FTI: [Hypothyroidism, TT4]
  sketch:
    blocks: [[On thyroxine, TSH, T3, TT4, FTI]]
    votes: sHQyxGcikgisnwEpEJXsYtISiXZEYDcWZIv6lRuFfbDIkumwHAkghfN4Bgpu0DKWCGEAQ1nObabLE0sBpCqhNyVC+g==
    agreement: 0.6681
    chance: 0.14
    totals: [1828708217]
    targets: [Hypothyroidism]
