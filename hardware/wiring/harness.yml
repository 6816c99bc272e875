# Made by `make hardware` from the pin map. Do not edit.
options: {fontname: DejaVu Sans, color_mode: full}
connectors:
  Pi header, to Amplifier:
    type: Pi header pin
    pins: [35, 12, 40, 34, 2]
    pinlabels: [GPIO19, GPIO18, GPIO21, GND, 5 V]
    bgcolor: '#cfe8d5'
    show_name: false
    show_pincount: false
  Amplifier:
    type: MAX98357A (optional)
    pins: [LRC, BCLK, DIN, GND, VIN, +, −]
    show_name: false
    show_pincount: false
  Speaker:
    type: Speaker
    pins: [1, 2]
    show_name: false
    show_pincount: false
  Pi header, to Buzzer driver:
    type: Pi header pin
    pins: [4, 32, 30]
    pinlabels: [5 V, GPIO12, GND]
    bgcolor: '#cfe8d5'
    show_name: false
    show_pincount: false
  Buzzer driver:
    type: Buzzer driver
    pins: [5V, IN, GND, BZ 1, BZ 2]
    show_name: false
    show_pincount: false
  Piezo:
    type: Piezo
    pins: [1, 2]
    show_name: false
    show_pincount: false
  Pi header, to NEXT:
    type: Pi header pin
    pins: [16, 25]
    pinlabels: [GPIO23, GND]
    bgcolor: '#cfe8d5'
    show_name: false
    show_pincount: false
  NEXT:
    type: NEXT button
    pins: [either tab, other tab]
    show_name: false
    show_pincount: false
  Pi header, to MISREAD:
    type: Pi header pin
    pins: [15, 20]
    pinlabels: [GPIO22, GND]
    bgcolor: '#cfe8d5'
    show_name: false
    show_pincount: false
  MISREAD:
    type: MISREAD button
    pins: [either tab, other tab]
    show_name: false
    show_pincount: false
  Pi header, to PASS:
    type: Pi header pin
    pins: [13, 14]
    pinlabels: [GPIO27, GND]
    bgcolor: '#cfe8d5'
    show_name: false
    show_pincount: false
  PASS:
    type: PASS button
    pins: [either tab, other tab]
    show_name: false
    show_pincount: false
  Pi header, to CORRECT:
    type: Pi header pin
    pins: [11, 9]
    pinlabels: [GPIO17, GND]
    bgcolor: '#cfe8d5'
    show_name: false
    show_pincount: false
  CORRECT:
    type: CORRECT button
    pins: [either tab, other tab]
    show_name: false
    show_pincount: false
  Pi header, to OLED:
    type: Pi header pin
    pins: [6, 1, 5, 3]
    pinlabels: [GND, 3.3 V, GPIO3, GPIO2]
    bgcolor: '#cfe8d5'
    show_name: false
    show_pincount: false
  OLED:
    type: OLED, SSD1309
    pins: [GND, VDD, SCL, SDA]
    show_name: false
    show_pincount: false
cables:
  Amplifier wires:
    colors: [BU, GN, GY, BN, RD]
    category: bundle
    show_name: false
    show_wirecount: false
  Speaker wires:
    colors: [RD, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  Buzzer driver wires:
    colors: [RD, VT, BN]
    category: bundle
    show_name: false
    show_wirecount: false
  Piezo wires:
    colors: [OG, YE]
    category: bundle
    show_name: false
    show_wirecount: false
  NEXT wires:
    colors: [BU, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  MISREAD wires:
    colors: [WH, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  PASS wires:
    colors: [YE, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  CORRECT wires:
    colors: [GN, BK]
    category: bundle
    show_name: false
    show_wirecount: false
  OLED wires:
    colors: [BN, OG, VT, GY]
    category: bundle
    show_name: false
    show_wirecount: false
connections:
- - Pi header, to Amplifier: [35, 12, 40, 34, 2]
  - Amplifier wires: [1, 2, 3, 4, 5]
  - Amplifier: [LRC, BCLK, DIN, GND, VIN]
- - Amplifier: [+, −]
  - Speaker wires: [1, 2]
  - Speaker: [1, 2]
- - Pi header, to Buzzer driver: [4, 32, 30]
  - Buzzer driver wires: [1, 2, 3]
  - Buzzer driver: [5V, IN, GND]
- - Buzzer driver: [BZ 1, BZ 2]
  - Piezo wires: [1, 2]
  - Piezo: [1, 2]
- - Pi header, to NEXT: [16, 25]
  - NEXT wires: [1, 2]
  - NEXT: [either tab, other tab]
- - Pi header, to MISREAD: [15, 20]
  - MISREAD wires: [1, 2]
  - MISREAD: [either tab, other tab]
- - Pi header, to PASS: [13, 14]
  - PASS wires: [1, 2]
  - PASS: [either tab, other tab]
- - Pi header, to CORRECT: [11, 9]
  - CORRECT wires: [1, 2]
  - CORRECT: [either tab, other tab]
- - Pi header, to OLED: [6, 1, 5, 3]
  - OLED wires: [1, 2, 3, 4]
  - OLED: [GND, VDD, SCL, SDA]
