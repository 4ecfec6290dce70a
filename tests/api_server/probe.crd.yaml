# Each rule always fails. Its message shows what one function gives, or says that it fails.
# The numbers keep equal results apart.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: probes.example.com}
spec:
  group: example.com
  names: {kind: Probe, plural: probes}
  scope: Cluster
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          strings:
            <<: &list {type: array, maxItems: 25}
            items:
              type: object
              properties: &arguments
                a: {type: string, maxLength: 300}
                b: &short {type: string, maxLength: 64}
                c: *short
                maybe: *short
                i: {type: integer}
                j: {type: integer}
                x: {type: number}
                l: &texts {type: array, maxItems: 5, items: {type: string, maxLength: 8}}
                m: *texts
                "n": {type: array, maxItems: 5, items: {type: integer}}
                either: {x-kubernetes-int-or-string: true, maxLength: 8}
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([self.a.charAt(self.i)])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(self.a.indexOf(self.b))])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(self.a.indexOf(self.b, self.i))])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(self.a.lastIndexOf(self.b))])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(self.a.lastIndexOf(self.b, self.i))])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([self.a.lowerAscii()])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([self.a.upperAscii()])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([self.a.replace(self.b, self.c)])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([self.a.replace(self.b, self.c, self.i)])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(self.a.split(self.b).size())])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([self.a.split(self.b)[self.j]])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([string(self.a.split(self.b, self.i).size())])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([self.a.split(self.b, self.i)[self.j]])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([self.a.substring(self.i)])"}
              - {rule: "false", message: 14 fails, messageExpression: "'14 gives %s.'.format([self.a.substring(self.i, self.j)])"}
              - {rule: "false", message: 15 fails, messageExpression: "'15 gives %s.'.format([self.a.trim()])"}
              - {rule: "false", message: 16 fails, messageExpression: "'16 gives %s.'.format([strings.quote(self.a)])"}
              - {rule: "false", message: 17 fails, messageExpression: "'17 gives %s.'.format(['%s and %d, %.2f%%'.format([self.a, self.i, self.x])])"}
              - {rule: "false", message: 18 fails, messageExpression: "'18 gives %s.'.format([self.a.find('[a-c]+')])"}
              - {rule: "false", message: 19 fails, messageExpression: "'19 gives %s.'.format([string(self.a.findAll('[ab]*').size())])"}
              - {rule: "false", message: 20 fails, messageExpression: "'20 gives %s.'.format([self.a.findAll('[ab]*')[self.j]])"}
              - {rule: "false", message: 21 fails, messageExpression: "'21 gives %s.'.format([string(self.a.findAll('\\\\w', self.i).size())])"}
              - {rule: "false", message: 22 fails, messageExpression: "'22 gives %s.'.format([self.a.findAll('\\\\w', self.i)[self.j]])"}
              - {rule: "false", message: 23 fails, messageExpression: "'23 gives %s.'.format([string(self.a.matches('(?i)^\\\\s*a.\\\\b'))])"}
              - {rule: "false", message: 24 fails, messageExpression: "'24 gives %s.'.format([string(self.a.size())])"}
              - {rule: "false", message: 25 fails, messageExpression: "'25 gives %s.'.format([[self.a.startsWith(self.b), self.a.endsWith(self.b), self.a.contains(self.b)]])"}
              - {rule: "false", message: 26 fails, messageExpression: "'26 gives %s.'.format([self.a.matches(self.b + '+$')])"}
              - {rule: "false", message: 27 fails, messageExpression: "'27 gives %s.'.format([string(bytes(self.a) + b'!')])"}
              - {rule: "false", message: 28 fails, messageExpression: "'28 gives %s.'.format(['%x %X'.format([self.a, bytes(self.b)])])"}
              - {rule: "false", message: 29 fails, messageExpression: "'29 gives %s.'.format([[self.b, self.b + 'x']])"}
          lists:
            <<: *list
            items:
              type: object
              properties: *arguments
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(self.l.isSorted())])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(self.n.isSorted())])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(self.n.sum())])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(self.n.min())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([self.l.max()])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(self.n.indexOf(self.i))])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(self.l.lastIndexOf(self.b))])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([self.l.join()])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([self.l.join(self.b)])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([self.l.first().orValue('none')])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([self.l.last().orValue('none')])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([string(sets.contains(self.l, self.m))])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([string(sets.equivalent(self.l, self.m))])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([string(sets.intersects(self.l, self.m))])"}
              - {rule: "false", message: 14 fails, messageExpression: "'14 gives %s.'.format([string(self.n.all(k, v, v >= k))])"}
              - {rule: "false", message: 15 fails, messageExpression: "'15 gives %s.'.format([string(self.n.exists(k, v, v == k))])"}
              - {rule: "false", message: 16 fails, messageExpression: "'16 gives %s.'.format([string(self.n.existsOne(k, v, v > k))])"}
              - {rule: "false", message: 17 fails, messageExpression: "'17 gives %s.'.format([string(self.n.transformList(k, v, v > 0, k * v).sum())])"}
              - {rule: "false", message: 18 fails, messageExpression: "'18 gives %s.'.format([string(self.n.transformMap(k, v, k + v)[1])])"}
              - {rule: "false", message: 19 fails, messageExpression: "'19 gives %s.'.format([self.l.transformMapEntry(k, v, {v: k})])"}
              - {rule: "false", message: 20 fails, messageExpression: "'20 gives %s.'.format([self.n.map(v, double(v) / 4.0).sum()])"}
              - {rule: "false", message: 21 fails, messageExpression: "'21 gives %s.'.format([self.n.map(v, duration('90s')).sum()])"}
              - {rule: "false", message: 22 fails, messageExpression: "'22 gives %s.'.format([self.n.filter(v, v > 0).map(v, uint(v)).sum()])"}
              - {rule: "false", message: 23 fails, messageExpression: "'23 gives %s.'.format([self.l + self.m])"}
          optionals:
            <<: *list
            items:
              type: object
              properties: *arguments
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([self.?maybe.orValue('none')])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(self.?maybe.hasValue())])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([self.?maybe.value()])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([self.l[?self.i].orValue('none')])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([self.?maybe.or(self.l[?0]).orValue('none')])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(self.?maybe.optMap(v, v.size()).orValue(-1))])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([self.?maybe.optFlatMap(v, self.l[?v.size()]).orValue('none')])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([optional.of(self.b).value()])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([optional.none().orValue(self.b)])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(optional.ofNonZeroValue(self.i).hasValue())])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([string([self.b, ?self.?maybe].size())])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([string(type(self.either) == int)])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([string(dyn(self.i) == self.either)])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([string(self.either < 2)])"}
              - {rule: "false", message: 14 fails, messageExpression: "'14 gives %s.'.format([optional.unwrap([self.?maybe, self.l[?self.i]])])"}
              - {rule: "false", message: 15 fails, messageExpression: "'15 gives %s.'.format([[self.?maybe, self.l[?self.i]].unwrapOpt()])"}
              - {rule: "false", message: 16 fails, messageExpression: "'16 gives %s.'.format([dyn({'k': self.b, ?'m': self.?maybe})])"}
          numbers:
            <<: *list
            items:
              type: object
              properties: {a: *short, i: {type: integer}, j: {type: integer}, x: {type: number}, z: {type: number}}
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([self.i + self.j])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([self.i - self.j])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([self.i * self.j])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([self.i / self.j])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([self.i % self.j])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([-self.i])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([[self.x + self.z, self.x - self.z, self.x * self.z, self.x / self.z, -self.x]])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([uint(self.i) + uint(self.j)])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([uint(self.i) - uint(self.j)])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([uint(self.i) * uint(self.j)])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([uint(self.i) / uint(self.j)])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([uint(self.i) % uint(self.j)])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([-dyn(self.i)])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([int(self.x)])"}
              - {rule: "false", message: 14 fails, messageExpression: "'14 gives %s.'.format([uint(self.x)])"}
              - {rule: "false", message: 15 fails, messageExpression: "'15 gives %s.'.format([double(self.i)])"}
              - {rule: "false", message: 16 fails, messageExpression: "'16 gives %s.'.format([int(self.a)])"}
              - {rule: "false", message: 17 fails, messageExpression: "'17 gives %s.'.format([uint(self.a)])"}
              - {rule: "false", message: 18 fails, messageExpression: "'18 gives %s.'.format([double(self.a)])"}
              - {rule: "false", message: 19 fails, messageExpression: "'19 gives %s.'.format([bool(self.a)])"}
              - {rule: "false", message: 20 fails, messageExpression: "'20 gives %s.'.format([string(self.x * self.z)])"}
              - {rule: "false", message: 21 fails, messageExpression: "'21 gives %s.'.format(['%f %.0f %.3f'.format([self.x, self.x, self.x / self.z])])"}
              - {rule: "false", message: 22 fails, messageExpression: "'22 gives %s.'.format(['%e %.2e %.16e'.format([self.x, self.x, self.x / self.z])])"}
              - {rule: "false", message: 23 fails, messageExpression: "'23 gives %s.'.format(['%d %b %o %x %X'.format([self.i, self.i, self.i, self.i, self.i])])"}
              - {rule: "false", message: 24 fails, messageExpression: "'24 gives %s.'.format([[self.i < self.x, self.x <= self.j, dyn(self.i) == self.x]])"}
          urls:
            <<: *list
            items:
              type: object
              properties: &pair {a: &long {type: string, maxLength: 300}, b: *long, i: {type: integer}}
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(isURL(self.a))])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([url(self.a).getScheme()])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([url(self.a).getHost()])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([url(self.a).getHostname()])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([url(self.a).getPort()])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([url(self.a).getEscapedPath()])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([url(self.a).getQuery()['k'].join('|')])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(url(self.a).getQuery().size())])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(url(self.a) == url(self.b))])"}
          addresses:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(isIP(self.a))])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(ip(self.a))])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(ip.isCanonical(self.a))])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(ip(self.a).family())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(ip(self.a).isUnspecified())])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(ip(self.a).isLoopback())])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(ip(self.a).isLinkLocalMulticast())])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(ip(self.a).isLinkLocalUnicast())])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(ip(self.a).isGlobalUnicast())])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(ip(self.a) == ip(self.b))])"}
          networks:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(isCIDR(self.a))])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(cidr(self.a))])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(cidr(self.a).ip())])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(cidr(self.a).masked())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(cidr(self.a).prefixLength())])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(cidr(self.a).containsIP(cidr(self.b).ip()))])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(cidr(self.a).containsIP(self.b.split('/')[0]))])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(cidr(self.a).containsCIDR(cidr(self.b)))])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(cidr(self.a).containsCIDR(self.b))])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(cidr(self.a) == cidr(self.a).masked())])"}
          quantities:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(isQuantity(self.a))])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(sign(quantity(self.a)))])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(quantity(self.a).isInteger())])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(quantity(self.a).asInteger())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(int(quantity(self.a).asApproximateFloat() * 1000.0))])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(quantity(self.a).add(quantity(self.b)).asInteger())])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(quantity(self.a).add(self.i).compareTo(quantity(self.b)))])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(sign(quantity(self.a).sub(quantity(self.b))))])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(quantity(self.a).sub(self.i).asInteger())])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(quantity(self.a).compareTo(quantity(self.b)))])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([string(quantity(self.a).isLessThan(quantity(self.b)))])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([string(quantity(self.a).isGreaterThan(quantity(self.b)))])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([string(quantity(self.a) == quantity(self.b))])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([quantity(self.a).asApproximateFloat()])"}
              - {rule: "false", message: 14 fails, messageExpression: "'14 gives %s.'.format([quantity(self.a).add(quantity(self.b)).asApproximateFloat()])"}
          versions:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(isSemver(self.a))])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(isSemver(self.a, true))])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(semver(self.a).major())])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(semver(self.a, true).minor())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(semver(self.a, true).patch())])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(semver(self.a, true).compareTo(semver(self.b, true)))])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(semver(self.a, true).isLessThan(semver(self.b, true)))])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(semver(self.a, true).isGreaterThan(semver(self.b, true)))])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(semver(self.a, true) == semver(self.b, true))])"}
          names:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(format.dns1123Label().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(format.dns1123Subdomain().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(format.dns1035Label().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(format.dns1123LabelPrefix().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(format.dns1123SubdomainPrefix().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(format.dns1035LabelPrefix().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(format.qualifiedName().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(format.labelValue().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(format.uri().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(format.uuid().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([string(format.byte().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([string(format.date().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([string(format.datetime().validate(self.a).orValue([]).size())])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([string(format.named(self.b).value().validate(self.a).hasValue())])"}
          durations:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(duration(self.a))])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(duration(self.a).getHours())])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(duration(self.a).getMinutes())])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(duration(self.a).getSeconds())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(duration(self.a).getMilliseconds())])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string((duration(self.a) + duration(self.b)).getSeconds())])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string((duration(self.a) - duration(self.b)).getSeconds())])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(duration(self.a) < duration(self.b))])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([[duration(self.a)]])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([int(duration(self.a))])"}
          timestamps:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(timestamp(self.a))])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(int(timestamp(self.a)))])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(timestamp(self.i * 1000000000))])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(timestamp(self.a).getFullYear())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(timestamp(self.a).getMonth())])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(timestamp(self.a).getDayOfYear())])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(timestamp(self.a).getDayOfMonth())])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(timestamp(self.a).getDate())])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(timestamp(self.a).getDayOfWeek())])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(timestamp(self.a).getHours())])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([string(timestamp(self.a).getMinutes())])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([string(timestamp(self.a).getSeconds())])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([string(timestamp(self.a).getMilliseconds())])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([string(timestamp(self.a).getHours('-08:30'))])"}
              - {rule: "false", message: 14 fails, messageExpression: "'14 gives %s.'.format([string(int(timestamp(self.a) + duration('1000h')))])"}
              - {rule: "false", message: 15 fails, messageExpression: "'15 gives %s.'.format([string((timestamp(self.a) - timestamp(self.b)).getSeconds())])"}
              - {rule: "false", message: 16 fails, messageExpression: "'16 gives %s.'.format([string(timestamp(self.a) < timestamp(self.b))])"}
              - {rule: "false", message: 17 fails, messageExpression: "'17 gives %s.'.format([string(timestamp(self.a) + duration('1000h'))])"}
              - {rule: "false", message: 18 fails, messageExpression: "'18 gives %s.'.format([string(timestamp(self.a) - (timestamp(self.b) - timestamp(self.a)))])"}
              - {rule: "false", message: 19 fails, messageExpression: "'19 gives %s.'.format([[timestamp(self.a)]])"}
              - {rule: "false", message: 20 fails, messageExpression: "'20 gives %s.'.format([timestamp(self.a) == timestamp(self.b)])"}
          zones:
            <<: *list
            items:
              type: object
              properties: *pair
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([timestamp(self.i).getFullYear(self.a)])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([timestamp(self.i).getMonth(self.a)])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([timestamp(self.i).getDayOfYear(self.a)])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([timestamp(self.i).getDayOfMonth(self.a)])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([timestamp(self.i).getDate(self.a)])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([timestamp(self.i).getDayOfWeek(self.a)])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([timestamp(self.i).getHours(self.a)])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([timestamp(self.i).getMinutes(self.a)])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([timestamp(self.i).getSeconds(self.a)])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([(timestamp(self.i) - duration('1ms')).getMilliseconds(self.a)])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([(timestamp(self.i) - duration('1ms')).getHours('America/New_York')])"}
          typed:
            <<: *list
            items:
              type: object
              properties:
                span: {type: string, format: duration}
                at: {type: string, format: date-time}
                day: {type: string, format: date}
                data: {type: string, format: byte, maxLength: 8}
                port: {type: integer, default: 80}
                nested: {type: object, default: {}, properties: {depth: {type: integer, default: 1}}}
                namespace: {type: integer}
                a-b.c/d__e: {type: integer}
                set: &set {<<: *texts, x-kubernetes-list-type: set}
                otherSet: *set
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([string(self.span.getSeconds())])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([string(int(self.at + self.span))])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([string(int(self.day))])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([string(self.data.size())])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([string(self.port + self.nested.depth)])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([string(has(self.port))])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([string(self.__namespace__ + self.a__dash__b__dot__c__slash__d__underscores__e)])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([string(self.set == self.otherSet)])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([string(self.at)])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([string(self.span + self.at)])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([self.day])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([[self.data]])"}
          listTypes:
            <<: *list
            items:
              type: object
              properties:
                set: *set
                otherSet: *set
                plain: *texts
                flag: {type: boolean}
                maps:
                  type: array
                  maxItems: 2
                  items:
                    type: array
                    maxItems: 4
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name, port]
                    items:
                      type: object
                      required: [name, port]
                      properties: {name: {type: string, maxLength: 8}, port: {type: integer}, tags: *set}
              x-kubernetes-validations:
              - {rule: "false", message: 0 fails, messageExpression: "'0 gives %s.'.format([[self.set == self.otherSet, self.set == self.plain, self.plain == self.set, self.set != self.plain]])"}
              - {rule: "false", message: 1 fails, messageExpression: "'1 gives %s.'.format([[self.set == ['b', 'a'], ['b', 'a'] == self.set, self.set.filter(x, true) == self.otherSet]])"}
              - {rule: "false", message: 2 fails, messageExpression: "'2 gives %s.'.format([[[self.set] == [self.plain], [self.plain] == [self.set], {'k': self.set} == {'k': self.plain}]])"}
              - {rule: "false", message: 3 fails, messageExpression: "'3 gives %s.'.format([self.set in [['a', 'b'], ['c', 'b', 'a']]])"}
              - {rule: "false", message: 4 fails, messageExpression: "'4 gives %s.'.format([self.set + self.otherSet])"}
              - {rule: "false", message: 5 fails, messageExpression: "'5 gives %s.'.format([self.set + self.plain])"}
              - {rule: "false", message: 6 fails, messageExpression: "'6 gives %s.'.format([self.plain + self.set])"}
              - {rule: "false", message: 7 fails, messageExpression: "'7 gives %s.'.format([self.set + ['d'] + self.plain])"}
              - {rule: "false", message: 8 fails, messageExpression: "'8 gives %s.'.format([self.set + self.plain == self.otherSet + self.plain])"}
              - {rule: "false", message: 9 fails, messageExpression: "'9 gives %s.'.format([(self.flag ? self.set : self.plain) + self.otherSet])"}
              - {rule: "false", message: 10 fails, messageExpression: "'10 gives %s.'.format([(self.flag ? self.set : self.plain) == self.otherSet])"}
              - {rule: "false", message: 11 fails, messageExpression: "'11 gives %s.'.format([self.?set.orValue(['a', 'a']) + self.plain])"}
              - {rule: "false", message: 12 fails, messageExpression: "'12 gives %s.'.format([self.?set.optMap(v, v + self.plain).orValue([])])"}
              - {rule: "false", message: 13 fails, messageExpression: "'13 gives %s.'.format([dyn(self.set) == dyn(self.plain)])"}
              - {rule: "false", message: 14 fails, messageExpression: "'14 gives %s.'.format([self.maps[0] == self.maps[1]])"}
              - {rule: "false", message: 15 fails, messageExpression: "'15 gives %s.'.format([self.maps[0].filter(x, true) == self.maps[1]])"}
              - {rule: "false", message: 16 fails, messageExpression: "'16 gives %s.'.format([self.maps[0] == self.maps[1].filter(x, true)])"}
              - {rule: "false", message: 17 fails, messageExpression: "'17 gives %s.'.format([(self.maps[0] + self.maps[1]).map(x, x.name)])"}
              - {rule: "false", message: 18 fails, messageExpression: "'18 gives %s.'.format([(self.maps[0] + self.maps[1]).map(x, x.port)])"}
              - {rule: "false", message: 19 fails, messageExpression: "'19 gives %s.'.format([(self.maps[0] + self.maps[1]).map(x, x.tags)])"}
              - {rule: "false", message: 20 fails, messageExpression: "'20 gives %s.'.format([(self.maps[0] + self.maps[1] + self.maps[0]).map(x, x.tags)])"}
              - {rule: "false", message: 21 fails, messageExpression: "'21 gives %s.'.format([self.maps[0] + self.maps[1] == self.maps[1] + self.maps[0]])"}
              - {rule: "false", message: 22 fails, messageExpression: "'22 gives %s.'.format([self.maps.map(v, size(v + self.maps[0]))])"}
          formats:
            <<: *list
            items:
              type: object
              properties:
                bsonobjectid: {type: string, format: bsonobjectid}
                uri: {type: string, format: uri}
                email: {type: string, format: email}
                hostname: {type: string, format: hostname}
                ipv4: {type: string, format: ipv4}
                ipv6: {type: string, format: ipv6}
                cidr: {type: string, format: cidr}
                mac: {type: string, format: mac}
                uuid: {type: string, format: uuid}
                uuid3: {type: string, format: uuid3}
                uuid4: {type: string, format: uuid4}
                uuid5: {type: string, format: uuid5}
                isbn: {type: string, format: isbn}
                isbn10: {type: string, format: isbn10}
                isbn13: {type: string, format: isbn13}
                creditcard: {type: string, format: creditcard}
                ssn: {type: string, format: ssn}
                hexcolor: {type: string, format: hexcolor}
                rgbcolor: {type: string, format: rgbcolor}
                byte: {type: string, format: byte}
                password: {type: string, format: password}
                date: {type: string, format: date}
                duration: {type: string, format: duration}
                datetime: {type: string, format: datetime}
                date-time: {type: string, format: date-time}
                k8s-short-name: {type: string, format: k8s-short-name}
                k8s-long-name: {type: string, format: k8s-long-name}
                time: {type: string, format: time}
                uri-reference: {type: string, format: uri-reference}
          patterns:
            <<: *list
            items:
              type: object
              properties:
                classes: {type: string, pattern: '^[[:alpha:]\d]+\z'}
                flags: {type: string, pattern: '(?i)^a(?s:.)b'}
                dot: {type: string, pattern: '^a.$'}
                space: {type: string, pattern: '\s'}
                boundary: {type: string, pattern: '\bb'}
                unicode: {type: string, pattern: '^\pL\p{^Greek}'}
                quoted: {type: string, pattern: '\Qa.\E'}
                bracket: {type: string, pattern: '^[]a-]+$'}
                named: {type: string, pattern: '(?P<x>a){2}|b{,2}'}
                lines: {type: string, pattern: '(?m)^b$'}
                escapes: {type: string, pattern: '\x{e9}|\101|\_'}
