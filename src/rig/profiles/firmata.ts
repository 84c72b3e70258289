// `board: firmata`: any board that pixelrig cannot flash, and on which its owner has put a Firmata.
import { MAX_NODE_PIXEL_LEDS } from '../rig.ts';
import { analogPins, type BoardProfile, digitalPins } from './profile.ts';

const [DIGITAL_COUNT, ANALOG_COUNT] = [54, 16];
const SDA = DIGITAL_COUNT + ANALOG_COUNT;

/**
 * The profile lists every pin name that such a rig file may use. Which of them the board has, and under which numbers,
 * is known only from its capability reply: see ../fit.ts.
 */
export const FIRMATA = {
  id: 'firmata',
  name: 'Firmata board',
  pins: [
    ...digitalPins(DIGITAL_COUNT, []),
    ...analogPins(ANALOG_COUNT),
    { name: 'SDA', roles: [] },
    { name: 'SCL', roles: [] },
  ],
  // These pins exist on every board with the Uno's headers. D2 and D3 come late, since they are a Leonardo's I²C bus.
  sparePins: [4, 5, 6, 7, 8, 9, 10, 11, 12, 2, 3, ...[0, 1, 2, 3, 4, 5].map((channel) => DIGITAL_COUNT + channel), 13],
  i2c: { sda: SDA, scl: SDA + 1 },
  adcMax: 1023,
  maxLeds: MAX_NODE_PIXEL_LEDS,
  usbIds: [],
  picture: async (usedPins) => (await import('./firmata-picture.ts')).firmataPicture(usedPins),
} satisfies BoardProfile;

/** What to tell the owner of a board that pixelrig cannot flash. Each piece of advice is a whole sentence. */
export interface OtherBoard {
  readonly name: string;
  readonly usbIds: readonly string[];
  readonly getFirmata: string;
  readonly getPixels: string;
}

const CONFIGURABLE_LIBRARIES = `the ConfigurableFirmata library and Adafruit's "DHT sensor library", which it needs`;

const AVR_ADVICE = {
  getFirmata:
    'In the Arduino IDE, install the Firmata library, and upload File > Examples > Firmata > StandardFirmata.',
  getPixels:
    "For WS2812s, upload node-pixel's sketch (firmware/build/node_pixel_firmata in its package) with the Arduino IDE.",
};

// The USB ids are those in Arduino's boards.txt.
export const UNO_R4: OtherBoard = {
  name: 'Uno R4',
  usbIds: ['2341:1002', '2341:0069', '2341:0369', '2341:006d'],
  // StandardFirmata is reported not to build for it, and node-pixel's sketch is written for AVR chips.
  getFirmata: `In the Arduino IDE, install ${CONFIGURABLE_LIBRARIES}, and upload File > Examples > ConfigurableFirmata > ConfigurableFirmata.`,
  getPixels: 'No Firmata drives WS2812s on an R4, but a MAX7219 or an HT16K33 matrix works.',
};

export const MEGA: OtherBoard = {
  name: 'Mega',
  usbIds: ['2341:0042', '2341:0010', '2341:0210', '2341:0242', '2a03:0010', '2a03:0042'],
  ...AVR_ADVICE,
};

export const LEONARDO: OtherBoard = { name: 'Leonardo', usbIds: ['2341:8036', '2a03:8036'], ...AVR_ADVICE };

/** The boards that pixelrig knows by USB id, and cannot flash. */
export const OTHER_BOARDS: readonly OtherBoard[] = [
  UNO_R4,
  { ...UNO_R4, name: 'Nano R4', usbIds: ['2341:0074', '2341:0374'] },
  MEGA,
  { ...MEGA, name: 'Mega ADK', usbIds: ['2341:003f', '2341:0044', '2a03:003f', '2a03:0044'] },
  LEONARDO,
  { ...LEONARDO, name: 'Micro', usbIds: ['2341:8037', '2341:8237', '2a03:8037'] },
];

/** The advice for a board that its USB id does not identify. */
export const UNKNOWN_BOARD: OtherBoard = {
  ...AVR_ADVICE,
  name: 'board',
  usbIds: [],
  getFirmata: `${AVR_ADVICE.getFirmata} For an Uno R4 or an ESP32, take ${CONFIGURABLE_LIBRARIES}.`,
};
