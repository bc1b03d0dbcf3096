/** The hash of each shipped definition, by name and version (spec/defined-games.md, "Shipped definitions"). */
export const SHIPPED: ReadonlyMap<string, string> = new Map([
  ["house-holdem 1", "abe9ab2e2cf791fa8b488c97ea7d00881be37a33e6a43d3e0bee8d83ca517e56"],
  ["omaha 1", "e387e848355313012cf58e9a1b8357db6a103a6d90ca4014640e8a999ffbd5d4"],
  ["stud 1", "21628705bc0bff5fa3b61cfcef3b82a5faadfea4181737b8131845b4346d5401"],
  ["five-card-draw 1", "59c2dd793c8f5334bd2caa48fdbc5ab5e55e91290b86572bb92d01ff64ec40bb"],
  ["zha-jin-hua 1", "c50261b0d49e0d95a66ebabd1c1fded6e7b228d10023afa4424f6f5f06eba5af"],
  ["niu-niu 1", "b66bc7cec092f7ca0f6780348cd86cb88e4648efaad5d0c9cc5e088cb9213fab"],
  ["house-doudizhu 1", "917e72e702a86c647ee09377fca7602682d9ecb1c9ab0d8486d0ce5601e88c8b"],
  ["pao-de-kuai 1", "48718ac333f681ea63d0d53acdb42df43a7d44d719ce5570d686cc3bc2d7f078"],
  ["sheng-ji 1", "8a3370376dc3f010dc836a5a13af5d5017a758761d167367fc46c3755a7d13f3"],
  ["house-color-cards 1", "79871269d6d2a515c2fe285ebf2ad742f32a3788ba2ec93419dac72790affd42"],
  ["house-mahjong 1", "7e21ece494ac0d3190a4e0e73ec8b3fbf97092c098336dc76a8facc03195e810"],
  ["riichi 1", "61a1ac682a5afb03de43e290aff91645a0e77b2522150b6582c52777a3db5fe9"],
  ["riichi-three 1", "637b29ada4b649409cf0a898e326ab80a5a22fc74a14d8d2735e7b93e7902421"],
]);
