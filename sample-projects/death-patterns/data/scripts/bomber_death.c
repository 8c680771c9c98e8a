// Retaliation: whoever finishes it is hurt.
void main()
{
    void self = getlocalvar("self");
    damageentity(getlocalvar("attacker"), self, 15, 0, openborconstant("ATK_NORMAL"));
}
