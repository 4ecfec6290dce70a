$defs:
  fields:
    type: object
    properties: &fields {
      p0: &s {type: string}, p1: *s, p2: *s, p3: *s, p4: *s, p5: *s, p6: *s, p7: *s, p8: *s, p9: *s, p10: *s,
      p11: *s, p12: *s, p13: *s, p14: *s, p15: *s, p16: *s, p17: *s, p18: *s, p19: *s, p20: *s, p21: *s, p22: *s,
      p23: *s, p24: *s, p25: *s, p26: *s, p27: *s, p28: *s, p29: *s, p30: *s, p31: *s, p32: *s, p33: *s, p34: *s,
      p35: *s, p36: *s, p37: *s, p38: *s, p39: *s, p40: *s, p41: *s, p42: *s, p43: *s, p44: *s, p45: *s, p46: *s,
      p47: *s, p48: *s, p49: *s, p50: *s, p51: *s, p52: *s, p53: *s, p54: *s, p55: *s, p56: *s, p57: *s, p58: *s,
      p59: *s, p60: *s, p61: *s, p62: *s, p63: *s, p64: *s, p65: *s, p66: *s, p67: *s, p68: *s, p69: *s, p70: *s,
      p71: *s, p72: *s, p73: *s, p74: *s, p75: *s, p76: *s, p77: *s, p78: *s, p79: *s, p80: *s, p81: *s, p82: *s,
      p83: *s, p84: *s, p85: *s, p86: *s, p87: *s, p88: *s, p89: *s, p90: *s, p91: *s, p92: *s, p93: *s, p94: *s,
      p95: *s, p96: *s, p97: *s, p98: *s, p99: *s, p100: *s, p101: *s, p102: *s, p103: *s, p104: *s, p105: *s,
      p106: *s, p107: *s, p108: *s, p109: *s, p110: *s, p111: *s, p112: *s, p113: *s, p114: *s, p115: *s, p116: *s,
      p117: *s, p118: *s, p119: *s, p120: *s, p121: *s, p122: *s, p123: *s, p124: *s, p125: *s, p126: *s, p127: *s,
      p128: *s, p129: *s, p130: *s, p131: *s, p132: *s, p133: *s, p134: *s, p135: *s, p136: *s, p137: *s, p138: *s,
      p139: *s, p140: *s, p141: *s, p142: *s, p143: *s, p144: *s, p145: *s, p146: *s, p147: *s, p148: *s, p149: *s,
      p150: *s, p151: *s, p152: *s, p153: *s, p154: *s, p155: *s, p156: *s, p157: *s, p158: *s, p159: *s, p160: *s,
      p161: *s, p162: *s, p163: *s, p164: *s, p165: *s, p166: *s, p167: *s, p168: *s, p169: *s, p170: *s, p171: *s,
      p172: *s, p173: *s, p174: *s, p175: *s, p176: *s, p177: *s, p178: *s, p179: *s, p180: *s, p181: *s, p182: *s,
      p183: *s, p184: *s, p185: *s, p186: *s, p187: *s, p188: *s, p189: *s, p190: *s, p191: *s, p192: *s, p193: *s,
      p194: *s, p195: *s, p196: *s, p197: *s, p198: *s, p199: *s, p200: *s, p201: *s, p202: *s, p203: *s, p204: *s,
      p205: *s, p206: *s, p207: *s, p208: *s, p209: *s, p210: *s, p211: *s, p212: *s, p213: *s, p214: *s, p215: *s,
      p216: *s, p217: *s, p218: *s, p219: *s, p220: *s, p221: *s, p222: *s, p223: *s, p224: *s, p225: *s, p226: *s,
      p227: *s, p228: *s, p229: *s, p230: *s, p231: *s, p232: *s, p233: *s, p234: *s, p235: *s, p236: *s, p237: *s,
      p238: *s, p239: *s, p240: *s, p241: *s, p242: *s, p243: *s, p244: *s, p245: *s, p246: *s, p247: *s, p248: *s,
      p249: *s, p250: *s, p251: *s, p252: *s, p253: *s, p254: *s, p255: *s, p256: *s, p257: *s, p258: *s, p259: *s,
      p260: *s, p261: *s, p262: *s, p263: *s, p264: *s, p265: *s, p266: *s, p267: *s, p268: *s, p269: *s, p270: *s,
      p271: *s, p272: *s, p273: *s, p274: *s, p275: *s, p276: *s, p277: *s, p278: *s, p279: *s, p280: *s, p281: *s,
      p282: *s, p283: *s, p284: *s, p285: *s, p286: *s, p287: *s, p288: *s, p289: *s, p290: *s, p291: *s, p292: *s,
      p293: *s, p294: *s, p295: *s, p296: *s, p297: *s, p298: *s, p299: *s}
  word:
    enum: &names [
      p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21, p22, p23,
      p24, p25, p26, p27, p28, p29, p30, p31, p32, p33, p34, p35, p36, p37, p38, p39, p40, p41, p42, p43, p44, p45,
      p46, p47, p48, p49, p50, p51, p52, p53, p54, p55, p56, p57, p58, p59, p60, p61, p62, p63, p64, p65, p66, p67,
      p68, p69, p70, p71, p72, p73, p74, p75, p76, p77, p78, p79, p80, p81, p82, p83, p84, p85, p86, p87, p88, p89,
      p90, p91, p92, p93, p94, p95, p96, p97, p98, p99, p100, p101, p102, p103, p104, p105, p106, p107, p108, p109,
      p110, p111, p112, p113, p114, p115, p116, p117, p118, p119, p120, p121, p122, p123, p124, p125, p126, p127,
      p128, p129, p130, p131, p132, p133, p134, p135, p136, p137, p138, p139, p140, p141, p142, p143, p144, p145,
      p146, p147, p148, p149, p150, p151, p152, p153, p154, p155, p156, p157, p158, p159, p160, p161, p162, p163,
      p164, p165, p166, p167, p168, p169, p170, p171, p172, p173, p174, p175, p176, p177, p178, p179, p180, p181,
      p182, p183, p184, p185, p186, p187, p188, p189, p190, p191, p192, p193, p194, p195, p196, p197, p198, p199,
      p200, p201, p202, p203, p204, p205, p206, p207, p208, p209, p210, p211, p212, p213, p214, p215, p216, p217,
      p218, p219, p220, p221, p222, p223, p224, p225, p226, p227, p228, p229, p230, p231, p232, p233, p234, p235,
      p236, p237, p238, p239, p240, p241, p242, p243, p244, p245, p246, p247, p248, p249, p250, p251, p252, p253,
      p254, p255, p256, p257, p258, p259, p260, p261, p262, p263, p264, p265, p266, p267, p268, p269, p270, p271,
      p272, p273, p274, p275, p276, p277, p278, p279, p280, p281, p282, p283, p284, p285, p286, p287, p288, p289,
      p290, p291, p292, p293, p294, p295, p296, p297, p298, p299]
  openWord: {anyOf: [{enum: *names}, {type: string}]}
  full: {type: object, required: *names, properties: *fields}
  # It recurses in every way: through a box, a list, a map, a union, a tuple and a small struct.
  tree:
    type: object
    properties:
      <<: *fields
      next: {$ref: '#/$defs/tree'}
      maybe: {anyOf: [{$ref: '#/$defs/tree'}, {type: 'null'}]}
      list: {type: array, items: {$ref: '#/$defs/tree'}}
      map: {type: object, additionalProperties: {$ref: '#/$defs/tree'}}
      either: {oneOf: [{$ref: '#/$defs/tree'}, {type: integer}]}
      pair: {type: array, prefixItems: [{$ref: '#/$defs/tree'}], minItems: 1, items: false}
      link: {type: object, required: [to], properties: {to: {$ref: '#/$defs/tree'}}}
