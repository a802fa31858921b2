differentia: 2
name: BI-RADS
description: Whether a mass or calcification on a mammogram is malignant, from its BI-RADS descriptors.
notice: For research and teaching only. The prior is that of a research collection of lesions, not of screening.
target: Breast cancer
sources:
  Ages:
    kind: estimate
    citation: The ages of women with a lesion, estimated by a language model.
  SEER:
    kind: data
    citation: Odds in proportion to SEER incidence 1992–96 (from BCRA), scaled to CBIS-DDSM's share of cancers.
  CBIS-DDSM:
    kind: data
    citation: The training lesions of CBIS-DDSM (Lee and others, 2017; CC BY 3.0).
variables:
  Age:
    question: How old is the patient?
    role: history
    states:
    - {name: under 25, interval: '[15, 25)'}
    - {name: 25–29, interval: '[25, 30)'}
    - {name: 30–34, interval: '[30, 35)'}
    - {name: 35–39, interval: '[35, 40)'}
    - {name: 40–44, interval: '[40, 45)'}
    - {name: 45–49, interval: '[45, 50)'}
    - {name: 50–54, interval: '[50, 55)'}
    - {name: 55–59, interval: '[55, 60)'}
    - {name: 60–64, interval: '[60, 65)'}
    - {name: 65–69, interval: '[65, 70)'}
    - {name: 70–74, interval: '[70, 75)'}
    - {name: 75–79, interval: '[75, 80)'}
    - {name: 80–84, interval: '[80, 85)'}
    - {name: 85 and over, interval: '[85, 105)'}
    source: Ages
    prior:
      under 25: 0.005
      25–29: 0.01
      30–34: 0.02
      35–39: 0.06
      40–44: 0.13
      45–49: 0.14
      50–54: 0.14
      55–59: 0.13
      60–64: 0.12
      65–69: 0.1
      70–74: 0.07
      75–79: 0.045
      80–84: 0.02
      85 and over: 0.01
  Breast cancer:
    states: [present, absent]
    parents: [Age]
    phrases:
      Age: {forward: changes the risk of, reverse: has a risk that depends on}
    source: SEER
    table:
    - {given: {Age: under 25}, p: {present: 0.0035146417221085125, absent: 0.9964853582778915}}
    - {given: {Age: 25–29}, p: {present: 0.020973124247826394, absent: 0.9790268757521736}}
    - {given: {Age: 30–34}, p: {present: 0.062271377816399055, absent: 0.937728622183601}}
    - {given: {Age: 35–39}, p: {present: 0.14038643416865032, absent: 0.8596135658313497}}
    - {given: {Age: 40–44}, p: {present: 0.2518658472293027, absent: 0.7481341527706973}}
    - {given: {Age: 45–49}, p: {present: 0.3608061534306271, absent: 0.639193846569373}}
    - {given: {Age: 50–54}, p: {present: 0.4305615340581092, absent: 0.5694384659418907}}
    - {given: {Age: 55–59}, p: {present: 0.466771991754301, absent: 0.533228008245699}}
    - {given: {Age: 60–64}, p: {present: 0.515186842989715, absent: 0.48481315701028505}}
    - {given: {Age: 65–69}, p: {present: 0.548545895894693, absent: 0.45145410410530695}}
    - {given: {Age: 70–74}, p: {present: 0.5776458523199329, absent: 0.42235414768006707}}
    - {given: {Age: 75–79}, p: {present: 0.5882882907873039, absent: 0.41171170921269606}}
    - {given: {Age: 80–84}, p: {present: 0.5810629102777912, absent: 0.4189370897222088}}
    - {given: {Age: 85 and over}, p: {present: 0.5369234924557705, absent: 0.46307650754422947}}
  Finding:
    question: Is the lesion a mass or calcification?
    states: [mass, calcification]
    parents: [Breast cancer]
    phrases:
      Breast cancer: {forward: shows in, reverse: is a sign of}
    source: CBIS-DDSM
    table:
    - {given: {Breast cancer: present}, p: {mass: 0.552053, calcification: 0.447947}, weight: 682}
    - {given: {Breast cancer: absent}, p: {mass: 0.424636, calcification: 0.575364}, weight: 962}
  Breast density:
    question: How dense is the breast?
    states:
    - {name: a, label: a (almost entirely fatty), aliases: [almost entirely fatty, '1']}
    - {name: b, label: b (scattered fibroglandular), aliases: [scattered fibroglandular, '2']}
    - {name: c, label: c (heterogeneously dense), aliases: [heterogeneously dense, '3']}
    - {name: d, label: d (extremely dense), aliases: [extremely dense, '4']}
    source: CBIS-DDSM
    prior: {a: 0.160116, b: 0.375838, c: 0.306368, d: 0.157678}
    weight: 1641
  Mass shape:
    question: What is the shape of the mass?
    category: Mass
    states:
    - irregular
    - architectural distortion
    - lymph node
    - asymmetry
    - {name: lobulated, aliases: [lobular]}
    - round
    - oval
    - NA
    not_applicable: NA
    parents: [Finding, Breast cancer]
    phrases:
      Breast cancer: {forward: shows in, reverse: is a sign of}
    source: CBIS-DDSM
    table:
    - {given: {Finding: mass, Breast cancer: present}, p: {irregular: 0.548753, architectural distortion: 0.08579, lymph node: 0.001134, asymmetry: 0.019652, lobulated: 0.154573, round: 0.064626, oval: 0.125472}, weight: 378}
    - {given: {Finding: mass, Breast cancer: absent}, p: {irregular: 0.118407, architectural distortion: 0.047503, lymph node: 0.059728, asymmetry: 0.037723, lobulated: 0.316451, round: 0.133077, oval: 0.287111}, weight: 409}
    - {given: {Finding: calcification, Breast cancer: present}, p: {NA: 1}, weight: 307}
    - {given: {Finding: calcification, Breast cancer: absent}, p: {NA: 1}, weight: 555}
  Mass margin:
    question: What is the margin of the mass?
    category: Mass
    states:
    - spiculated
    - microlobulated
    - {name: ill-defined, aliases: [ill_defined, indistinct]}
    - circumscribed
    - obscured
    - NA
    not_applicable: NA
    parents: [Finding, Breast cancer, Mass shape]
    phrases:
      Breast cancer: {forward: shows in, reverse: is a sign of}
    source: CBIS-DDSM
    table:
    - {given: {Finding: mass, Breast cancer: present, Mass shape: irregular}, p: {spiculated: 0.659108, microlobulated: 0.047497, ill-defined: 0.278616, circumscribed: 0.006634, obscured: 0.008145}, weight: 237}
    - {given: {Finding: mass, Breast cancer: present, Mass shape: architectural distortion}, p: {spiculated: 0.647603, microlobulated: 0.055198, ill-defined: 0.254781, circumscribed: 0.026647, obscured: 0.015771}, weight: 59}
    - {given: {Finding: mass, Breast cancer: present, Mass shape: lymph node}, p: {spiculated: 0.506952, microlobulated: 0.108556, ill-defined: 0.30107, circumscribed: 0.052406, obscured: 0.031016}, weight: 30}
    - {given: {Finding: mass, Breast cancer: present, Mass shape: asymmetry}, p: {spiculated: 0.42246, microlobulated: 0.090463, ill-defined: 0.417558, circumscribed: 0.043672, obscured: 0.025847}, weight: 36}
    - {given: {Finding: mass, Breast cancer: present, Mass shape: lobulated}, p: {spiculated: 0.241006, microlobulated: 0.264281, ill-defined: 0.284456, circumscribed: 0.142866, obscured: 0.067392}, weight: 88}
    - {given: {Finding: mass, Breast cancer: present, Mass shape: round}, p: {spiculated: 0.429788, microlobulated: 0.097346, ill-defined: 0.333928, circumscribed: 0.103189, obscured: 0.03575}, weight: 54}
    - {given: {Finding: mass, Breast cancer: present, Mass shape: oval}, p: {spiculated: 0.340371, microlobulated: 0.172165, ill-defined: 0.351066, circumscribed: 0.072366, obscured: 0.064032}, weight: 77}
    - {given: {Finding: mass, Breast cancer: present, Mass shape: NA}, p: {spiculated: 0.506952, microlobulated: 0.108556, ill-defined: 0.30107, circumscribed: 0.052406, obscured: 0.031016}, weight: 30}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: irregular}, p: {spiculated: 0.158338, microlobulated: 0.068562, ill-defined: 0.442193, circumscribed: 0.177684, obscured: 0.153223}, weight: 78}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: architectural distortion}, p: {spiculated: 0.170939, microlobulated: 0.054601, ill-defined: 0.313745, circumscribed: 0.299054, obscured: 0.161661}, weight: 43}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: lymph node}, p: {spiculated: 0.027559, microlobulated: 0.047915, ill-defined: 0.13247, circumscribed: 0.650191, obscured: 0.141865}, weight: 49}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: asymmetry}, p: {spiculated: 0.035536, microlobulated: 0.088101, ill-defined: 0.328712, circumscribed: 0.338404, obscured: 0.209248}, weight: 38}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: lobulated}, p: {spiculated: 0.008493, microlobulated: 0.102817, ill-defined: 0.160321, circumscribed: 0.477103, obscured: 0.251267}, weight: 159}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: round}, p: {spiculated: 0.016076, microlobulated: 0.087474, ill-defined: 0.112989, circumscribed: 0.53404, obscured: 0.249422}, weight: 84}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: oval}, p: {spiculated: 0.009186, microlobulated: 0.063591, ill-defined: 0.187014, circumscribed: 0.44122, obscured: 0.298989}, weight: 147}
    - {given: {Finding: mass, Breast cancer: absent, Mass shape: NA}, p: {spiculated: 0.045013, microlobulated: 0.078261, ill-defined: 0.216368, circumscribed: 0.428645, obscured: 0.231714}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: irregular}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: architectural distortion}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: lymph node}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: asymmetry}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: lobulated}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: round}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: oval}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: present, Mass shape: NA}, p: {NA: 1}, weight: 334}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: irregular}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: architectural distortion}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: lymph node}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: asymmetry}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: lobulated}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: round}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: oval}, p: {NA: 1}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Mass shape: NA}, p: {NA: 1}, weight: 582}
  Calcification type:
    question: What is the type of the calcification?
    category: Calcification
    states:
    - fine linear branching
    - {name: pleomorphic, aliases: [fine pleomorphic]}
    - amorphous
    - {name: typically benign, aliases: [dystrophic, lucent_center, coarse, vascular, large_rodlike, eggshell, skin, milk_of_calcium]}
    - punctate
    - round
    - NA
    not_applicable: NA
    parents: [Finding, Breast cancer, Calcification distribution]
    phrases:
      Breast cancer: {forward: shows in, reverse: is a sign of}
    source: CBIS-DDSM
    table:
    - {given: {Finding: mass, Breast cancer: present, Calcification distribution: linear}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: present, Calcification distribution: segmental}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: present, Calcification distribution: grouped}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: present, Calcification distribution: regional}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: present, Calcification distribution: diffuse}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: present, Calcification distribution: NA}, p: {NA: 1}, weight: 405}
    - {given: {Finding: mass, Breast cancer: absent, Calcification distribution: linear}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: absent, Calcification distribution: segmental}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: absent, Calcification distribution: grouped}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: absent, Calcification distribution: regional}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: absent, Calcification distribution: diffuse}, p: {NA: 1}, weight: 30}
    - {given: {Finding: mass, Breast cancer: absent, Calcification distribution: NA}, p: {NA: 1}, weight: 437}
    - {given: {Finding: calcification, Breast cancer: present, Calcification distribution: linear}, p: {fine linear branching: 0.339338, pleomorphic: 0.579289, amorphous: 0.063603, typically benign: 0.000613, punctate: 0.014093, round: 0.003064}, weight: 80}
    - {given: {Finding: calcification, Breast cancer: present, Calcification distribution: segmental}, p: {fine linear branching: 0.178201, pleomorphic: 0.709919, amorphous: 0.071626, typically benign: 0.000577, punctate: 0.036794, round: 0.002884}, weight: 85}
    - {given: {Finding: calcification, Breast cancer: present, Calcification distribution: grouped}, p: {fine linear branching: 0.103156, pleomorphic: 0.723625, amorphous: 0.122382, typically benign: 0.000239, punctate: 0.039646, round: 0.010952}, weight: 205}
    - {given: {Finding: calcification, Breast cancer: present, Calcification distribution: regional}, p: {fine linear branching: 0.179354, pleomorphic: 0.653787, amorphous: 0.119377, typically benign: 0.000961, punctate: 0.041715, round: 0.004806}, weight: 51}
    - {given: {Finding: calcification, Breast cancer: present, Calcification distribution: diffuse}, p: {fine linear branching: 0.160846, pleomorphic: 0.635723, amorphous: 0.127757, typically benign: 0.001532, punctate: 0.066483, round: 0.007659}, weight: 32}
    - {given: {Finding: calcification, Breast cancer: present, Calcification distribution: NA}, p: {fine linear branching: 0.171569, pleomorphic: 0.678105, amorphous: 0.102941, typically benign: 0.001634, punctate: 0.037582, round: 0.00817}, weight: 30}
    - {given: {Finding: calcification, Breast cancer: absent, Calcification distribution: linear}, p: {fine linear branching: 0.152768, pleomorphic: 0.222349, amorphous: 0.058758, typically benign: 0.482717, punctate: 0.076367, round: 0.00704}, weight: 50}
    - {given: {Finding: calcification, Breast cancer: absent, Calcification distribution: segmental}, p: {fine linear branching: 0.01009, pleomorphic: 0.344113, amorphous: 0.109014, typically benign: 0.410167, punctate: 0.121478, round: 0.005138}, weight: 74}
    - {given: {Finding: calcification, Breast cancer: absent, Calcification distribution: grouped}, p: {fine linear branching: 0.01645, pleomorphic: 0.446852, amorphous: 0.104146, typically benign: 0.346731, punctate: 0.070369, round: 0.015452}, weight: 267}
    - {given: {Finding: calcification, Breast cancer: absent, Calcification distribution: regional}, p: {fine linear branching: 0.011882, pleomorphic: 0.174374, amorphous: 0.094411, typically benign: 0.61098, punctate: 0.102447, round: 0.005907}, weight: 55}
    - {given: {Finding: calcification, Breast cancer: absent, Calcification distribution: diffuse}, p: {fine linear branching: 0.015042, pleomorphic: 0.200421, amorphous: 0.045265, typically benign: 0.653865, punctate: 0.078369, round: 0.007039}, weight: 47}
    - {given: {Finding: calcification, Breast cancer: absent, Calcification distribution: NA}, p: {fine linear branching: 0.028388, pleomorphic: 0.354396, amorphous: 0.094322, typically benign: 0.427656, punctate: 0.083333, round: 0.011905}, weight: 30}
  Calcification distribution:
    question: What is the distribution of the calcification?
    category: Calcification
    states:
    - linear
    - segmental
    - {name: grouped, aliases: [clustered]}
    - regional
    - {name: diffuse, aliases: [diffusely scattered]}
    - NA
    not_applicable: NA
    parents: [Finding, Breast cancer]
    phrases:
      Breast cancer: {forward: shows in, reverse: is a sign of}
    source: CBIS-DDSM
    table:
    - {given: {Finding: mass, Breast cancer: present}, p: {NA: 1}, weight: 378}
    - {given: {Finding: mass, Breast cancer: absent}, p: {NA: 1}, weight: 410}
    - {given: {Finding: calcification, Breast cancer: present}, p: {linear: 0.164821, segmental: 0.181107, grouped: 0.575244, regional: 0.070358, diffuse: 0.008469}, weight: 307}
    - {given: {Finding: calcification, Breast cancer: absent}, p: {linear: 0.061714, segmental: 0.127429, grouped: 0.664571, regional: 0.096, diffuse: 0.050286}, weight: 350}
provenance:
- method: fit
  cases: 1638
  frozen: [Breast cancer, Finding, Breast density, Mass shape, Calcification distribution]
  prior_weight: 30
  arcs:
    Breast cancer: []
    Finding: [Breast cancer]
    Breast density: []
    Mass shape: [Finding, Breast cancer]
    Mass margin: [Finding, Breast cancer, Mass shape]
    Calcification type: [Finding, Breast cancer, Calcification distribution]
    Calcification distribution: [Finding, Breast cancer]
  sketch:
    blocks: [[Finding, Breast density, Mass shape, Mass margin, Calcification type, Calcification distribution]]
    votes: g4EhBGRS4CHUJiiYhIBJWEQ=
    agreement: 0.8202
    chance: 0.98
    totals: [3835193971]
    targets: [Breast cancer]
