// A look that depends on the attack.
void main()
{
    void self = getlocalvar("self");
    if (getlocalvar("attacktype") == openborconstant("ATK_BURN"))
    {
        changeentityproperty(self, "alpha", 1);
    }
}
