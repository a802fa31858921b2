differentia: 2
name: Narrowed artery
description: Test and treatment, in costs and QALYs. After a passing weakness, should the neck be scanned, and how treated?
notice: For teaching only. Its numbers are a language model's estimates, and must not guide anyone's care.
target: Narrowing
unit: EUR
criteria: {cost: -1, QALY: 30000}
sources:
  Estimate:
    kind: estimate
    citation: Made up by a language model, to be plausible, as are their weights and ranges. No study or clinician stands behind them.
variables:
  Frailty:
    role: history
    question: Is the patient frail?
    states: [fit, frail]
    source: Estimate
    prior: {fit: 0.7, frail: 0.3}
    weight: 400
  Narrowing:
    role: hidden
    states: [severe, mild]
    parents: [Frailty]
    source: Estimate
    table:
    - {given: {Frailty: fit}, p: {severe: 0.15, mild: 0.85}, weight: 280}
    - {given: {Frailty: frail}, p: {severe: 0.2, mild: 0.8}, weight: 120}
  Scan:
    kind: decision
    question: Scan the artery?
    states: ['no', 'yes']
    parents: [Frailty]
  Result:
    role: test
    question: What does the scan show?
    states: [positive, negative, not scanned]
    parents: [Scan, Narrowing]
    source: Estimate
    table:
    - {given: {Scan: 'no', Narrowing: severe}, p: {not scanned: 1}}
    - {given: {Scan: 'no', Narrowing: mild}, p: {not scanned: 1}}
    - {given: {Scan: 'yes', Narrowing: severe}, p: {positive: 0.9, negative: 0.1}, weight: 150}
    - {given: {Scan: 'yes', Narrowing: mild}, p: {positive: 0.08, negative: 0.92}, weight: 400}
  Treatment:
    kind: decision
    question: Which treatment?
    states: [tablets, stent, surgery]
    parents: [Frailty, Scan, Result]
    ruled_out:
    - {options: [surgery], given: {Frailty: frail}}
  Outcome:
    role: hidden
    note: Of stroke, and of the treatment itself, within five years.
    states: [well, disabled, dead]
    parents: [Treatment, Narrowing]
    source: Estimate
    table:
    - {given: {Treatment: tablets, Narrowing: severe}, p: {well: 0.78, disabled: 0.15, dead: 0.07}, weight: 600}
    - {given: {Treatment: tablets, Narrowing: mild}, p: {well: 0.94, disabled: 0.04, dead: 0.02}, weight: 1500}
    - {given: {Treatment: stent, Narrowing: severe}, p: {well: 0.87, disabled: 0.09, dead: 0.04}, weight: 400}
    - {given: {Treatment: stent, Narrowing: mild}, p: {well: 0.91, disabled: 0.06, dead: 0.03}, weight: 300}
    - {given: {Treatment: surgery, Narrowing: severe}, p: {well: 0.9, disabled: 0.065, dead: 0.035}, weight: 800}
    - {given: {Treatment: surgery, Narrowing: mild}, p: {well: 0.915, disabled: 0.055, dead: 0.03}, weight: 600}
  Cost of the scan:
    kind: utility
    criterion: cost
    parents: [Scan]
    source: Estimate
    table:
    - {given: {Scan: 'no'}, p: 0}
    - {given: {Scan: 'yes'}, p: 300 (220 to 400)}
  Cost of treatment:
    kind: utility
    criterion: cost
    parents: [Treatment]
    source: Estimate
    table:
    - {given: {Treatment: tablets}, p: 500 (350 to 700)}
    - {given: {Treatment: stent}, p: 6000 (4500 to 8000)}
    - {given: {Treatment: surgery}, p: 9000 (7000 to 12000)}
  Cost of care:
    kind: utility
    criterion: cost
    parents: [Outcome]
    source: Estimate
    table:
    - {given: {Outcome: well}, p: 0}
    - {given: {Outcome: disabled}, p: 50000 (25000 to 90000)}
    - {given: {Outcome: dead}, p: 5000 (3000 to 8000)}
  Years left:
    kind: utility
    parents: [Frailty]
    source: Estimate
    table:
    - {given: {Frailty: fit}, p: 12 (10 to 14)}
    - {given: {Frailty: frail}, p: 4 (3 to 5.5)}
  Quality of life:
    kind: utility
    parents: [Outcome]
    source: Estimate
    table:
    - {given: {Outcome: well}, p: 0.85 (0.78 to 0.9)}
    - {given: {Outcome: disabled}, p: 0.35 (0.2 to 0.5)}
    - {given: {Outcome: dead}, p: 0}
  QALYs:
    kind: utility
    criterion: QALY
    product: [Years left, Quality of life]
